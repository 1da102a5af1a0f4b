#include <ambi/algorithms.h>
#include <ambi/gemm.h>

int main(void) {
    const float factors[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    float *a = NULL, sum = 0;
    AMBI_CHECK(ambiMalloc((void **)&a, 13 * sizeof *a));
    AMBI_CHECK(ambiMemcpy(a, factors, sizeof factors, ambiMemcpyHostToDevice));
    float *b = a + 4, *c = a + 8, *total = a + 12;
    AMBI_CHECK(ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, 2, 2, 2, 1, a, 2, b, 2, 0, c, 2, NULL));
    AMBI_CHECK(ambiSumF32(c, 4, total, NULL));
    AMBI_CHECK(ambiMemcpy(&sum, total, sizeof sum, ambiMemcpyDeviceToHost));
    printf("a sum of %g\n", sum);
    return ambiFree(a) != ambiSuccess;
}
