fn main() -> std::process::ExitCode {
    contest_cli::main()
}
