//! Passes an interactive task's words from side to side, and keeps track of the dialogue.

use super::Excerpt;
use super::job::{Excuse, START_UP};
use super::system::{Pipe, wait_until_read};
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Bytes kept of the end of the dialogue.
const KEPT: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

pub struct Dialogue {
    text: Vec<u8>,
    omitted: u64,
    /// Who is in the middle of a line.
    speaking: Option<Side>,
    pub has_solution_spoken: bool,
    pub first_to_leave: Option<Side>,
    /// Since when the solution may have been waiting for the interactor to start: from its own
    /// start, or from its first words if it speaks first.
    waiting_since: Instant,
    /// How long that wait was. The interactor ends it by first speaking or listening.
    pub start_up: Option<Duration>,
}

impl Dialogue {
    fn record(&mut self, side: Side, bytes: &[u8]) {
        self.has_solution_spoken |= side == Side::Solution;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(side) {
                if self.speaking.is_some() {
                    self.text.push(b'\n');
                }
                self.text.extend(match side {
                    Side::Solution => b"solution:   ",
                    Side::Interactor => b"interactor: ",
                });
            }
            self.text.extend(line);
            self.speaking = if line.ends_with(b"\n") { None } else { Some(side) };
        }
        if self.text.len() > 2 * KEPT {
            self.omitted += self.text.drain(..self.text.len() - KEPT).len() as u64;
        }
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt {
            text: String::from_utf8_lossy(&self.text).into(),
            omitted: self.omitted,
            first_line: None,
        }
    }
}

pub struct Relay<'a> {
    dialogue: Mutex<Dialogue>,
    /// Tells the solution's launcher how long the start-up took.
    excuse: &'a Excuse,
}

impl<'a> Relay<'a> {
    pub fn new(excuse: &'a Excuse) -> Self {
        let dialogue = Dialogue {
            text: Vec::new(),
            omitted: 0,
            speaking: None,
            has_solution_spoken: false,
            first_to_leave: None,
            waiting_since: Instant::now(),
            start_up: None,
        };
        Self { dialogue: Mutex::new(dialogue), excuse }
    }

    pub fn dialogue(&self) -> MutexGuard<'_, Dialogue> {
        self.dialogue.lock().expect("a relay does not panic")
    }

    /// Copies until the speaker leaves, and returns whether it was cut off for exceeding `limit`.
    pub fn copy(&self, side: Side, from: Pipe, to: Pipe, limit: u64) -> io::Result<bool> {
        let mut listener = to.connect()?;
        let mut speaker = from.connect()?.take(limit + 1);
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = speaker.read(&mut buffer)?;
            let mut dialogue = self.dialogue();
            if length == 0 {
                dialogue.first_to_leave.get_or_insert(side);
                return Ok(speaker.limit() == 0);
            }
            let solution_opens = side == Side::Solution && dialogue.text.is_empty();
            if solution_opens {
                dialogue.waiting_since = Instant::now();
            } else if side == Side::Interactor {
                self.end_start_up(&mut dialogue);
            }
            dialogue.record(side, &buffer[..length]);
            drop(dialogue);
            // A listener that has left must not make the speaker crash.
            listener.write_all(&buffer[..length]).ok();
            if solution_opens {
                self.wait_until_heard(&listener, length as u64);
            }
        }
    }

    /// Waits for the interactor to take some of the `length` bytes in its pipe.
    fn wait_until_heard(&self, pipe: &File, length: u64) {
        let should_give_up = || {
            let dialogue = self.dialogue();
            let is_over = dialogue.start_up.is_some() || dialogue.first_to_leave.is_some();
            is_over || dialogue.waiting_since.elapsed() > START_UP
        };
        if wait_until_read(pipe, length, should_give_up) {
            self.end_start_up(&mut self.dialogue());
        }
    }

    fn end_start_up(&self, dialogue: &mut Dialogue) {
        if dialogue.start_up.is_none() {
            let wait = dialogue.waiting_since.elapsed().min(START_UP);
            dialogue.start_up = Some(wait);
            self.excuse.grant(wait);
        }
    }
}
