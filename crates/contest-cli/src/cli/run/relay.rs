//! Passes a bundle's standard error on, with its places rewritten to the user's files.

use contest_runner::Program;
use std::io::{Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// A place can arrive in pieces, so a line is held until it ends. But a prompt never ends.
const HOLD_FOR: Duration = Duration::from_millis(50);
const CHUNK: usize = 64 << 10;

/// Returns when the stream has ended.
pub fn relay(mut stream: impl Read + Send + 'static, program: &Program) {
    let (sender, chunks) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        let mut buffer = vec![0; CHUNK];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            sender.send(buffer[..length].to_vec()).ok();
        }
    });
    let mut held = Vec::new();
    loop {
        let received = chunks.recv_timeout(HOLD_FOR);
        held.extend(received.iter().flatten());
        let ready = match received {
            Ok(_) if held.len() < CHUNK => {
                held.iter().rposition(|&b| b == b'\n').map_or(0, |at| at + 1)
            }
            _ => held.len(),
        };
        let mut stderr = std::io::stderr();
        match str::from_utf8(&held[..ready]) {
            Ok(text) => stderr.write_all(program.relocated(text).as_bytes()).ok(),
            Err(_) => stderr.write_all(&held[..ready]).ok(),
        };
        held.drain(..ready);
        if received == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}
