/* The entry of a program. Rust asks the system for its arguments, so main gets none. */
int main(int, char **);
void construct(void);
void exit(int);

void mainCRTStartup(void) {
    construct();
    exit(main(0, 0));
}
