#include "known_options.h"

#include "words.h"

/* The first that fits decides, so whole names stand before the short ones that they start with: -odir before -o. */
static const struct {
    Meaning meaning;
    Form form;
    const char *names;
} table[] = {
    {DIALECT, VALUE, "--dialect"},
    {WAVE, VALUE, "--wave"},
    {NATIVE_WAVE, FLAG, "--native-wave"},
    {CHECK, FLAG, "--check"},
    {LOCKSTEP, FLAG, "--lockstep"},
    {KEEP_COMMAS, FLAG, "--keep-commas"},
    {VERBOSE, FLAG, "-v --verbose"},
    {DRY_RUN, FLAG, "--dryrun -dryrun -###"},
    {HELP, FLAG, "--help -h"},
    {QUESTION, FLAG, "--version -V --list-gpu-code -code-ls --list-gpu-arch -arch-ls -print-targets"},
    {POSE, VALUE, "--pose"},
    {RESPONSE_FILE, VALUE, "-optf --options-file"},

    {COMPILE, FLAG, "-c --compile -dw --device-w"},
    {COMPILE_RELOCATABLE, FLAG, "-dc --device-c"},
    {COMPILE_MODULE, FLAG,
     "-ptx --ptx -cubin --cubin -fatbin --fatbin --genco --cuda-device-only --offload-device-only"},
    {CHECK_SYNTAX, FLAG, "-fsyntax-only"},
    {EDITOR_FLAGS, FLAG, "--editor-flags"},
    {PREPROCESS, FLAG, "-E --preprocess"},
    {DEVICE_LINK, FLAG, "-dlink --device-link"},
    {ARCHIVE, FLAG, "-lib --lib --emit-static-lib"},
    {RUN, FLAG, "-run --run"},
    {RUN_ARGUMENTS, VALUE, "-run-args --run-args"},
    {OUTPUT_FOLDER, VALUE, "-odir --output-directory"},
    {UNSUPPORTED, FLAG,
     "-S -cuda --cuda -optix-ir --optix-ir -ltoir --ltoir -emit-llvm -clean --clean-targets "
     "-fdevice-syntax-only --fdevice-syntax-only -r --relocatable-link"},
    {UNSUPPORTED, VALUE, "-arbin --archiver-binary -Xarchive --archive-options"},

    {FAST_MATH, FLAG, "-use_fast_math --use_fast_math --use-fast-math"},
    {FAST_MATH_EVERYWHERE, FLAG, "-ffast-math -fno-fast-math -Ofast"},
    {FMAD, VALUE, "-fmad --fmad"},
    {FP_CONTRACT, VALUE, "-ffp-contract"},
    {FTZ, VALUE, "-ftz --ftz"},
    {FLUSH_DENORMALS, FLAG,
     "-fgpu-flush-denormals-to-zero -fno-gpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero "
     "-fno-cuda-flush-denormals-to-zero"},
    {PREC_DIV, VALUE, "-prec-div --prec-div"},
    {PREC_SQRT, VALUE, "-prec-sqrt --prec-sqrt"},
    {ROUNDED_DIVIDE_SQRT, FLAG, "-fhip-fp32-correctly-rounded-divide-sqrt -fno-hip-fp32-correctly-rounded-divide-sqrt"},
    {DEFAULT_STREAM, VALUE, "-default-stream --default-stream -fgpu-default-stream"},
    {WAVEFRONT_64, FLAG, "-mwavefrontsize64"},

    {INCLUDE, VALUE, "-include --include --pre-include -imacros --imacros"},
    {ONLY_DEPENDENCIES, FLAG, "-M -MM --generate-dependencies --generate-nonsystem-dependencies"},
    {DEPENDENCIES, FLAG,
     "-MD -MMD -MP -MG --generate-dependencies-with-compile --generate-nonsystem-dependencies-with-compile "
     "--generate-dependency-targets"},
    {DEPENDENCY_FILE, JOINED, "-MF --dependency-output"},
    {DEPENDENCY_TARGET, JOINED, "-MT -MQ --dependency-target-name"},

    {STANDARD, VALUE, "-std --std"},
    {DEBUG, FLAG, "-g --debug"},
    {DEBUG_DEVICE, FLAG, "-G --device-debug"},
    {LINE_INFO, FLAG, "-lineinfo --generate-line-info"},
    {NVIDIA_ARCH, VALUE, "-arch --gpu-architecture -code --gpu-code -gencode --generate-code"},
    {AMD_ARCH, VALUE, "--offload-arch --amdgpu-target --cuda-gpu-arch"},
    {RELOCATABLE, VALUE, "-rdc --relocatable-device-code"},
    {RELOCATABLE, FLAG, "-fgpu-rdc -fno-gpu-rdc"},
    {LAMBDAS, FLAG, "--expt-extended-lambda -expt-extended-lambda --extended-lambda -extended-lambda"},
    {MACHINE, VALUE, "-m --machine"},
    {HOST_COMPILER, VALUE, "-ccbin --compiler-bindir"},
    {HOST, FLAG, "--profile --disable-warnings --Wreorder --Wno-deprecated-declarations -ansi --coverage"},
    {HOST_WITH_VALUE, VALUE, "--param -isysroot --sysroot -Xassembler -Xpreprocessor"},
    {HOST_JOINED, VALUE, "-ftemplate-depth --ftemplate-depth -ftemplate-backtrace-limit --ftemplate-backtrace-limit"},
    {HOST_LIST, VALUE, "-Xcompiler --compiler-options -Xarch_host"},
    {PTXAS_LIST, VALUE, "-Xptxas --ptxas-options"},
    {DEVICE_OPTION, VALUE, "-Xarch_device"},

    {LINKER_LIST, VALUE, "-Xlinker --linker-options"},
    {LINKER, FLAG, "-shared --shared -rdynamic -static -s -pie -no-pie"},
    {LINKER_WITH_VALUE, VALUE, "-u -z -T"},

    /* ambi finds the SDK, links its runtime, and always allows constexpr functions in kernels. */
    {NO_EFFECT, FLAG,
     "-m64 --m64 -link --link --hip-link --expt-relaxed-constexpr -expt-relaxed-constexpr -objtemp --objdir-as-tempdir "
     "--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler --forward-unknown-to-host-linker "
     "-forward-unknown-to-host-linker --forward-unknown-opts -forward-unknown-opts"},
    {NO_EFFECT, VALUE,
     "-cudart --cudart -cudadevrt --cudadevrt --rocm-path --hip-path --rocm-device-lib-path --cuda-path"},

    /* Speed, size, diagnostics and intermediate files. */
    {NVIDIA_TUNING, VALUE,
     "-Xcudafe -Xnvlink --nvlink-options -Xfatbin -maxrregcount --maxrregcount -t --threads -Werror --Werror "
     "-diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error --diag-error -brief-diag --brief-diagnostics "
     "-keep-dir --keep-dir -time --time -fdevice-time-trace --fdevice-time-trace -opt-info --optimization-info "
     "-split-compile --split-compile -split-compile-extended --split-compile-extended -dopt --dopt -Ofc "
     "--Ofast-compile -jtd --jump-table-density -compress-mode --compress-mode --frandom-seed "
     "-static-global-template-stub --static-global-template-stub -device-entity-has-hidden-visibility "
     "--device-entity-has-hidden-visibility -device-stack-protector --device-stack-protector"},
    {NVIDIA_TUNING, FLAG,
     "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -Wext-lambda-captures-this --Wext-lambda-captures-this "
     "-Wdefault-stream-launch --Wdefault-stream-launch -Wmissing-launch-bounds --Wmissing-launch-bounds -res-usage "
     "--resource-usage -keep --keep -restrict --restrict -src-in-ptx --source-in-ptx -allow-unsupported-compiler "
     "--allow-unsupported-compiler -extra-device-vectorization --extra-device-vectorization -err-no "
     "-display-error-number --display-error-number -no-err-no --no-display-error-number -dlto --dlink-time-opt -lto "
     "--lto -gen-opt-lto --gen-opt-lto -no-compress --no-compress -keep-device-functions --keep-device-functions -ewp "
     "--extensible-whole-program -nodlink --no-device-link -jobserver --jobserver -reloc-ptx --relocatable-ptx "
     "-nohdinitlist --no-host-device-initializer-list -nohdmoveforward --no-host-device-move-forward"},
    {NVIDIA_TUNING, PREFIX, "-t0 -t1 -t2 -t3 -t4 -t5 -t6 -t7 -t8 -t9"},
    {NVIDIA_ONLY, VALUE,
     "-Xcicc -ldir --libdevice-directory -target-dir --target-directory -e --entries -sanitize --sanitize -hls "
     "--host-linker-script"},
    {NVIDIA_ONLY, FLAG,
     "-noeh --no-exceptions -noprof --dont-use-profile --no-align-double -astoolspatch --compile-as-tools-patch "
     "-aug-hls --augment-host-linker-script"},
    {AMD_TUNING, FLAG, "--cuda-host-only --offload-host-only"}, /* elsewhere, kernels are compiled all the same */
    {AMD_TUNING, VALUE, "-mllvm -Xoffload-linker"},
    {AMD_TUNING, PREFIX,
     "-munsafe-fp-atomics -mno-unsafe-fp-atomics -mno-wavefrontsize64 -mcumode -mno-cumode -mcode-object-version "
     "-mxnack -mno-xnack -mprintf-kind -Rpass --gpu-max-threads-per-block --offload-compress --no-offload-compress "
     "-parallel-jobs --offload-jobs --save-temps -save-temps -fgpu-inline-threshold -fgpu-sanitize -fno-gpu-sanitize "
     "-fgpu-approx-transcendentals -fno-gpu-approx-transcendentals -fcuda-approx-transcendentals -fgpu-defer-diag "
     "-fno-gpu-defer-diag -fhip-new-launch-api -fhip-kernel-arg-name -fno-hip-kernel-arg-name "
     "-foffload-uniform-block -fno-offload-uniform-block"},
    {CLANG_TUNING, PREFIX,
     "-Qunused-arguments -fansi-escape-codes -fcaret-diagnostics -fno-caret-diagnostics -fmacro-backtrace-limit= "
     "-fconstexpr-backtrace-limit= -fbracket-depth= -fslp-vectorize -fno-slp-vectorize -fvectorize -fno-vectorize"},
    {AMD_ONLY, VALUE, "-Xclang"},
    {AMD_ONLY, PREFIX, "-fgpu- -fno-gpu- -fhip- -fno-hip- -fcuda- -fno-cuda- -fatomic- -fno-atomic-"},

    {LINKER, PREFIX, "-Wl, -static- -fuse-ld="},
    {INCLUDE_FOLDER, JOINED, "--include-path --include-directory -isystem --system-include -iquote -idirafter -I"},
    {DEFINE, JOINED, "--define-macro -D"},
    {UNDEFINE, JOINED, "--undefine-macro -U"},
    {LIBRARY_FOLDER, JOINED, "--library-path -L"},
    {LIBRARY, JOINED, "--library -l"},
    {OUTPUT, VALUE, "--output-file --output"},
    {OUTPUT, JOINED, "-o"},
    {LANGUAGE, JOINED, "--x -x"},
    {OPTIMISATION, VALUE, "--optimize"},
    {OPTIMISATION, PREFIX, "-O"},
    {HOST, PREFIX, "-W -w -f -m -g -p"},
};

static bool fits(Form form, const char *rest) { return !*rest || form >= JOINED || (form == VALUE && *rest == '='); }

KnownOption findOption(const char *word) {
    for (size_t row = 0; row < G_N_ELEMENTS(table); row++) {
        const Form form = table[row].form;
        for (const char *name = table[row].names; *name; name += strspn(name, " ")) {
            const size_t length = strcspn(name, " ");
            if (strncmp(word, name, length) == 0 && fits(form, word + length))
                return (KnownOption){table[row].meaning, form, form == PREFIX ? word : g_strndup(name, length),
                                     word + length};
            name += length;
        }
    }
    return (KnownOption){.name = NULL};
}
