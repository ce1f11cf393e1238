/// Planning makes and frees thousands of small values, on which glibc's allocator spent a quarter of the CPU.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cassandra_operator::main()
}
