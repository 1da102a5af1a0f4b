/* Starts the worker's scenarios with Open MPI's mpirun, on this host alone. */
#include <mpi.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/support.h"

static const char *const settings[][2] = {
    {"MPIEXEC_TIMEOUT", "200"},
    {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
    {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
    {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
    {"OMPI_MCA_hwloc_base_binding_policy", "none"},
    {"OMPI_MCA_mpi_yield_when_idle", "1"},
    {"OMPI_MCA_plm", "isolated"},
    {"OMPI_MCA_pml", "ob1"},
    {"OMPI_MCA_btl", "self,vader"},
    {"OMPI_MCA_oob_tcp_if_include", "lo"},
    {"OMPI_MCA_btl_tcp_if_include", "lo"},
    {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"},           /* containers often forbid the others */
    {"HWLOC_COMPONENTS", "-gl,-opencl,-pci"},                       /* a search for devices, slow under ASan */
    {"ASAN_OPTIONS", "detect_leaks=0:allocator_may_return_null=1"}, /* Open MPI keeps memory to the end */
    {"AMBI_CPU_DEVICES", "4"},
    {"AMBI_CPU_MEMORY", "256M"},
};

static void setUp(void) {
#ifndef OPEN_MPI
    cr_skip_test("needs Open MPI's mpirun");
#endif
    requireDevice();
    for (int i = 0; i < LENGTH(settings); i++) setenv(settings[i][0], settings[i][1], 1);
}

static void runRanks(int ranks, char *program, char *argument) {
    char count[16], folder[] = P_tmpdir "/ambi-mpi-XXXXXX";
    snprintf(count, sizeof count, "%d", ranks);
    cr_assert(mkdtemp(folder)); /* two mpiruns that start together race to make the usual one */
    setenv("OMPI_MCA_orte_tmpdir_base", folder, 1);
    char *const command[] = {MPIRUN, "-n", count, "--host", "localhost", program, argument, NULL};
    pid_t child = 0;
    int outcome = 0;
    cr_assert(posix_spawn(&child, MPIRUN, NULL, NULL, command, environ) == 0, "cannot start %s", MPIRUN);
    cr_assert(waitpid(child, &outcome, 0) == child);
    rmdir(folder);
    cr_assert(outcome == 0, "%s %s failed on %d ranks", program, argument, ranks);
}

static void runOnEachCount(char *program, char *argument) {
    static const int counts[] = {1, 2, 4, 6};
    for (int i = 0; i < LENGTH(counts); i++) runRanks(counts[i], program, argument);
}

TestSuite(mpi, .init = setUp);

#define SCENARIO(name)                                                                                                 \
    Test(mpi, name) { runOnEachCount(WORKER, #name); }
#include "scenarios.def"

Test(mpi, the_example_checks_its_own_result) { runOnEachCount(EXAMPLE, "101"); }

/* It finds any copy or multiply that the streams' events leave unordered. */
Test(mpi, is_clean_under_the_checker) {
    if (!*CHECKED_WORKER) cr_skip_test("needs the CPU back end's checker");
    runRanks(2, CHECKED_WORKER, "transfers_arrive_whole_and_in_stream_order");
    runRanks(4, CHECKED_WORKER, "gemm_is_exact_on_any_grid_size_and_layout");
}

Test(mpi, works_where_sends_never_buffer) {
    setenv("SYNCHRONOUS_SENDS", "1", 1);
    runOnEachCount(WORKER, "calls_that_cannot_match_end_in_errors");
#undef SCENARIO
#define SCENARIO(name) runRanks(4, WORKER, #name);
#include "scenarios.def"
}

Test(mpi, works_over_loopback_tcp) {
    setenv("OMPI_MCA_btl", "self,tcp", 1);
    runRanks(4, WORKER, "gemm_is_exact_on_any_grid_size_and_layout");
    runRanks(4, WORKER, "calls_that_cannot_match_end_in_errors");
}

Test(mpi, sizes_past_an_int_are_cut_into_chunks) {
    unsetenv("AMBI_CPU_MEMORY");
    runRanks(2, WORKER, "sizes_past_an_int_are_cut_into_chunks");
}

Test(mpi, really_moves_more_than_two_gibibytes) {
    if (!getenv("AMBI_TEST_LARGE")) cr_skip_test("needs 13 GiB; set AMBI_TEST_LARGE=1");
    setenv("MPIEXEC_TIMEOUT", "800", 1);
    unsetenv("AMBI_CPU_MEMORY");
    runRanks(2, WORKER, "really_moves_more_than_two_gibibytes");
}
