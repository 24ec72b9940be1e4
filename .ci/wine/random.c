/* bcryptprimitives.dll, of which Rust needs one function. */
char SystemFunction036(void *bytes, unsigned count);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
