//! Starts another program, and reads what it prints.
//!
//! Reading a pipe has no time limit, and a child blocks if nobody reads its output. So a thread of
//! its own reads the pipe, and the caller can wait for that thread with a limit.

use std::io::{self, PipeReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};

/// Starts a command whose input we write. Its output and its errors share one pipe, as on a terminal.
pub fn start(mut command: Command) -> io::Result<(Child, PipeReader)> {
    let (output, writer) = io::pipe()?;
    command
        .stdin(Stdio::piped())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    Ok((command.spawn()?, output))
}

/// Starts a thread that gives each piece of output to `receive`. It ends when the pipe is closed.
pub fn read_on_thread(
    mut output: PipeReader,
    receive: impl Fn(&[u8]) + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = output.read(&mut buffer) {
            receive(&buffer[..length]);
        }
    })
}
