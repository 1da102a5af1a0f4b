/* The sums of a wgmma of each width, as inline assembly must list them: by name in its text, and as operands. */
#pragma once

// clang-format off
#define AMBI_NAMES_8 "%0, %1, %2, %3"
#define AMBI_NAMES_16 AMBI_NAMES_8 ", %4, %5, %6, %7"
#define AMBI_NAMES_24 AMBI_NAMES_16 ", %8, %9, %10, %11"
#define AMBI_NAMES_32 AMBI_NAMES_24 ", %12, %13, %14, %15"
#define AMBI_NAMES_40 AMBI_NAMES_32 ", %16, %17, %18, %19"
#define AMBI_NAMES_48 AMBI_NAMES_40 ", %20, %21, %22, %23"
#define AMBI_NAMES_56 AMBI_NAMES_48 ", %24, %25, %26, %27"
#define AMBI_NAMES_64 AMBI_NAMES_56 ", %28, %29, %30, %31"
#define AMBI_NAMES_72 AMBI_NAMES_64 ", %32, %33, %34, %35"
#define AMBI_NAMES_80 AMBI_NAMES_72 ", %36, %37, %38, %39"
#define AMBI_NAMES_88 AMBI_NAMES_80 ", %40, %41, %42, %43"
#define AMBI_NAMES_96 AMBI_NAMES_88 ", %44, %45, %46, %47"
#define AMBI_NAMES_104 AMBI_NAMES_96 ", %48, %49, %50, %51"
#define AMBI_NAMES_112 AMBI_NAMES_104 ", %52, %53, %54, %55"
#define AMBI_NAMES_120 AMBI_NAMES_112 ", %56, %57, %58, %59"
#define AMBI_NAMES_128 AMBI_NAMES_120 ", %60, %61, %62, %63"
#define AMBI_NAMES_136 AMBI_NAMES_128 ", %64, %65, %66, %67"
#define AMBI_NAMES_144 AMBI_NAMES_136 ", %68, %69, %70, %71"
#define AMBI_NAMES_152 AMBI_NAMES_144 ", %72, %73, %74, %75"
#define AMBI_NAMES_160 AMBI_NAMES_152 ", %76, %77, %78, %79"
#define AMBI_NAMES_168 AMBI_NAMES_160 ", %80, %81, %82, %83"
#define AMBI_NAMES_176 AMBI_NAMES_168 ", %84, %85, %86, %87"
#define AMBI_NAMES_184 AMBI_NAMES_176 ", %88, %89, %90, %91"
#define AMBI_NAMES_192 AMBI_NAMES_184 ", %92, %93, %94, %95"
#define AMBI_NAMES_200 AMBI_NAMES_192 ", %96, %97, %98, %99"
#define AMBI_NAMES_208 AMBI_NAMES_200 ", %100, %101, %102, %103"
#define AMBI_NAMES_216 AMBI_NAMES_208 ", %104, %105, %106, %107"
#define AMBI_NAMES_224 AMBI_NAMES_216 ", %108, %109, %110, %111"
#define AMBI_NAMES_232 AMBI_NAMES_224 ", %112, %113, %114, %115"
#define AMBI_NAMES_240 AMBI_NAMES_232 ", %116, %117, %118, %119"
#define AMBI_NAMES_248 AMBI_NAMES_240 ", %120, %121, %122, %123"
#define AMBI_NAMES_256 AMBI_NAMES_248 ", %124, %125, %126, %127"

/* `as` is the operands' constraint. */
#define AMBI_FOUR_SUMS(as, i) as(sums[i]), as(sums[i + 1]), as(sums[i + 2]), as(sums[i + 3])
#define AMBI_SUMS_8(as) AMBI_FOUR_SUMS(as, 0)
#define AMBI_SUMS_16(as) AMBI_SUMS_8(as), AMBI_FOUR_SUMS(as, 4)
#define AMBI_SUMS_24(as) AMBI_SUMS_16(as), AMBI_FOUR_SUMS(as, 8)
#define AMBI_SUMS_32(as) AMBI_SUMS_24(as), AMBI_FOUR_SUMS(as, 12)
#define AMBI_SUMS_40(as) AMBI_SUMS_32(as), AMBI_FOUR_SUMS(as, 16)
#define AMBI_SUMS_48(as) AMBI_SUMS_40(as), AMBI_FOUR_SUMS(as, 20)
#define AMBI_SUMS_56(as) AMBI_SUMS_48(as), AMBI_FOUR_SUMS(as, 24)
#define AMBI_SUMS_64(as) AMBI_SUMS_56(as), AMBI_FOUR_SUMS(as, 28)
#define AMBI_SUMS_72(as) AMBI_SUMS_64(as), AMBI_FOUR_SUMS(as, 32)
#define AMBI_SUMS_80(as) AMBI_SUMS_72(as), AMBI_FOUR_SUMS(as, 36)
#define AMBI_SUMS_88(as) AMBI_SUMS_80(as), AMBI_FOUR_SUMS(as, 40)
#define AMBI_SUMS_96(as) AMBI_SUMS_88(as), AMBI_FOUR_SUMS(as, 44)
#define AMBI_SUMS_104(as) AMBI_SUMS_96(as), AMBI_FOUR_SUMS(as, 48)
#define AMBI_SUMS_112(as) AMBI_SUMS_104(as), AMBI_FOUR_SUMS(as, 52)
#define AMBI_SUMS_120(as) AMBI_SUMS_112(as), AMBI_FOUR_SUMS(as, 56)
#define AMBI_SUMS_128(as) AMBI_SUMS_120(as), AMBI_FOUR_SUMS(as, 60)
#define AMBI_SUMS_136(as) AMBI_SUMS_128(as), AMBI_FOUR_SUMS(as, 64)
#define AMBI_SUMS_144(as) AMBI_SUMS_136(as), AMBI_FOUR_SUMS(as, 68)
#define AMBI_SUMS_152(as) AMBI_SUMS_144(as), AMBI_FOUR_SUMS(as, 72)
#define AMBI_SUMS_160(as) AMBI_SUMS_152(as), AMBI_FOUR_SUMS(as, 76)
#define AMBI_SUMS_168(as) AMBI_SUMS_160(as), AMBI_FOUR_SUMS(as, 80)
#define AMBI_SUMS_176(as) AMBI_SUMS_168(as), AMBI_FOUR_SUMS(as, 84)
#define AMBI_SUMS_184(as) AMBI_SUMS_176(as), AMBI_FOUR_SUMS(as, 88)
#define AMBI_SUMS_192(as) AMBI_SUMS_184(as), AMBI_FOUR_SUMS(as, 92)
#define AMBI_SUMS_200(as) AMBI_SUMS_192(as), AMBI_FOUR_SUMS(as, 96)
#define AMBI_SUMS_208(as) AMBI_SUMS_200(as), AMBI_FOUR_SUMS(as, 100)
#define AMBI_SUMS_216(as) AMBI_SUMS_208(as), AMBI_FOUR_SUMS(as, 104)
#define AMBI_SUMS_224(as) AMBI_SUMS_216(as), AMBI_FOUR_SUMS(as, 108)
#define AMBI_SUMS_232(as) AMBI_SUMS_224(as), AMBI_FOUR_SUMS(as, 112)
#define AMBI_SUMS_240(as) AMBI_SUMS_232(as), AMBI_FOUR_SUMS(as, 116)
#define AMBI_SUMS_248(as) AMBI_SUMS_240(as), AMBI_FOUR_SUMS(as, 120)
#define AMBI_SUMS_256(as) AMBI_SUMS_248(as), AMBI_FOUR_SUMS(as, 124)
// clang-format on
