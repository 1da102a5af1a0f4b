// A program shares its own runtime with a library that it loads.
#include <cstdio>
#include <dlfcn.h>

int main() {
    int *produced = ((int *(*)())dlsym(dlopen("./liba.so", RTLD_NOW), "produce"))(), value = 0;
    cudaMemcpy(&value, produced, sizeof value, cudaMemcpyDeviceToHost);
    return puts(value == 42 ? "ok" : "wrong"), value != 42;
}
