//! The size of a program's main stack.
//!
//! Linux sets it when the program starts. Windows takes it from the program's file, where the linker
//! writes 1 MiB unless it is told another size. So does macOS for more than about 64 MiB.

use contest_base::units::Bytes;

/// For checkers, interactors, generators and slow solutions.
pub const FOR_TOOLS: Bytes = Bytes::mebi(256);
/// Apple's linker refuses more for its ARM processors.
pub const LARGEST_ON_MACOS: Bytes = Bytes::mebi(512);

/// Rounded down to a whole number of any system's pages, since macOS refuses other sizes.
pub fn in_whole_pages(size: u64) -> u64 {
    const LARGEST_PAGE: u64 = 64 << 10;
    (size - size % LARGEST_PAGE).max(LARGEST_PAGE)
}

/// The flag that makes a rustc for `host` link a program with that stack. `None` where none is
/// needed, and then `size` is not called.
pub fn flag(host: &str, size: impl FnOnce() -> Bytes) -> Option<String> {
    let argument = if host.ends_with("-windows-msvc") {
        format!("/STACK:{}", size().0)
    } else if host.contains("-windows-gnu") {
        format!("-Wl,--stack,{}", size().0)
    } else if host.ends_with("-apple-darwin") {
        format!("-Wl,-stack_size,{:#x}", in_whole_pages(size().0.min(LARGEST_ON_MACOS.0)))
    } else {
        return None;
    };
    Some(format!("-Clink-arg={argument}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_told_in_its_own_words() {
        for (host, size, argument) in [
            ("x86_64-pc-windows-msvc", 256 << 20, "/STACK:268435456"),
            ("x86_64-pc-windows-gnu", 8 << 20, "-Wl,--stack,8388608"),
            ("aarch64-pc-windows-gnullvm", 8 << 20, "-Wl,--stack,8388608"),
            ("aarch64-apple-darwin", 1 << 30, "-Wl,-stack_size,0x20000000"),
            ("x86_64-apple-darwin", 256_000_000, "-Wl,-stack_size,0xf420000"),
        ] {
            assert_eq!(flag(host, || Bytes(size)), Some(format!("-Clink-arg={argument}")));
        }
        assert_eq!(flag("x86_64-unknown-linux-gnu", || unreachable!()), None);
    }
}
