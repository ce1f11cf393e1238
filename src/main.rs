fn main() -> std::process::ExitCode {
    cassandra_operator::main()
}
