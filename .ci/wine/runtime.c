/* What a Rust program needs of Microsoft's C runtime, and ucrtbase.dll does not have. */
typedef void (*Hook)(void);
#define IN(name) __attribute__((section(name), used))

/* The linker sorts sections by name, so these stand around the constructors and the thread hooks. */
IN(".CRT$XCA") static Hook first_constructor;
IN(".CRT$XCZ") static Hook last_constructor;
IN(".CRT$XLA") static Hook first_thread_hook;
IN(".CRT$XLZ") static Hook last_thread_hook;

IN(".tls") char _tls_start;
IN(".tls$ZZZ") char _tls_end;
unsigned _tls_index;
const struct {
    void *start, *end, *index, *hooks;
    unsigned zero_fill, flags;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, &first_thread_hook + 1, 0, 0};
int _fltused;

void construct(void) {
    for (Hook *volatile hook = &first_constructor; hook < &last_constructor; hook++)
        if (*hook) (*hook)();
}

/* The entry of a procedural macro. Reason 1 is that the library has been loaded. */
int _DllMainCRTStartup(void *library, unsigned reason, void *reserved) {
    if (reason == 1) construct();
    return 1;
}

int _crt_atexit(Hook);
int atexit(Hook hook) { return _crt_atexit(hook); }

/* Panics name this table of C++, and never read it. */
__asm__(".data\n.globl \"??_7type_info@@6B@\"\n\"??_7type_info@@6B@\": .quad 0\n");

/* Touches each page of a new frame of %rax bytes in turn, so that the stack grows. */
__asm__(".text\n.globl __chkstk\n__chkstk: push %rcx; push %rax; lea 24(%rsp),%rcx\n"
        "1: cmp $4096,%rax; jb 2f; sub $4096,%rcx; testb $0,(%rcx); sub $4096,%rax; jmp 1b\n"
        "2: sub %rax,%rcx; testb $0,(%rcx); pop %rax; pop %rcx; ret\n");
