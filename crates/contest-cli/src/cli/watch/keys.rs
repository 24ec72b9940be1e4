//! What the user types into `watch`.
//!
//! A key counts only with Enter, so that code which is typed into the wrong window submits nothing.

use contest_runner::system;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub enum Key {
    Submit,
}

/// Reads standard input on another thread, and unparks the calling one for each key.
pub fn follow() -> Receiver<Key> {
    system::allow_reading_in_background();
    let (sender, keys) = mpsc::channel();
    let caller = std::thread::current();
    std::thread::spawn(move || {
        loop {
            let mut line = String::new();
            match std::io::stdin().read_line(&mut line) {
                Ok(0) => return,
                Ok(_) if line.trim().eq_ignore_ascii_case("s") => {
                    sender.send(Key::Submit).ok();
                    caller.unpark();
                }
                Ok(_) => {}
                // We are in the background, and may be brought back.
                Err(_) => std::thread::sleep(Duration::from_millis(500)),
            }
        }
    });
    keys
}
