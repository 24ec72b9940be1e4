fn main() -> std::process::ExitCode {
    contest_cli::cli::main()
}
