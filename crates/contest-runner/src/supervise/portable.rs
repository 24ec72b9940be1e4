//! Without Unix's calls, only time and output are limited.

use super::{TICK, breach, command};
use crate::job::{End, Request, Usage};
use std::io;
use std::time::Instant;

pub struct Supervisor;

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, request: &Request) -> io::Result<Usage> {
        let mut child = command(&request.job)?.spawn()?;
        let start = Instant::now();
        loop {
            let status = child.try_wait()?;
            let time = start.elapsed();
            if let Some(end) = breach(request, time, 0)
                .or(status.map(|status| End::Exited(status.code().unwrap_or(-1))))
            {
                child.kill().ok();
                child.wait()?;
                return Ok(Usage { end, time, cpu: time, memory: 0 });
            }
            std::thread::sleep(TICK);
        }
    }
}
