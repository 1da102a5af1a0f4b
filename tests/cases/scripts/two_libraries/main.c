/* Memory and work of one library are known to the other, though neither sees the other's names. */
#include <dlfcn.h>
#include <stdio.h>

int main(void) {
    void *a = dlopen("./liba.so", RTLD_NOW | RTLD_LOCAL), *b = dlopen("./libb.so", RTLD_LAZY | RTLD_LOCAL);
    if (!a || !b) return puts(dlerror()), 1;
    int *produced = ((int *(*)(void))dlsym(a, "produce"))();
    const int value = ((int (*)(int *))dlsym(b, "consume"))(produced);
    const int status = ((int (*)(int *))dlsym(b, "download"))(produced);
    if (value != 42 || status != 0) return printf("value %d, status %d\n", value, status), 1;
    puts("ok");
}
