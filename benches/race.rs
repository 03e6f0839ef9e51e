//! Measures the real `race` program on a pseudo-terminal of 120 by 40, with two ships moving.

/// Measures each display.
#[cfg(target_os = "linux")]
fn main() {
    println!("display            frames/s  bytes/frame  ms/frame  of a core  bytes/s paused");
    // A name for the row, the value of `--display`, and the value of COLORTERM.
    for (name, display, colours) in [
        ("cells, true colour", "cells", "truecolor"),
        ("cells, 256 colours", "cells", ""),
        ("ascii", "ascii", ""),
        ("sixel", "sixel", "truecolor"),
        ("kitty", "kitty", "truecolor"),
    ] {
        print!("{name:18} ");
        linux::measure(display, colours);
    }
}

/// Says why there is nothing to measure.
#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark reads /proc, so it needs Linux.");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{Read, Write};
    use std::sync::mpsc::{self, Receiver};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use pty_process::blocking::{Command, open};

    const WARM_UP: Duration = Duration::from_secs(5);
    /// Our answers to the game's questions: sixel, and cells of 10 by 20 pixels. The whole framebuffer then fits.
    const ANSWERS: &[u8] = b"\x1b[6;20;10t\x1b[?62;4c";
    const MEASURED_TIME: Duration = Duration::from_secs(15);
    /// The last of the game's questions.
    const LAST_QUESTION: &[u8] = b"\x1b[c";
    /// The game sends this after each frame.
    const END_FRAME: &str = "\x1b[?2026l";
    const OPEN_MENU: &[u8] = b"\r";

    /// Prints one row: frames, bytes and processor time while racing, and then bytes while paused.
    pub fn measure(display: &str, colours: &str) {
        let (terminal, other_end) = open().unwrap();
        terminal.resize(pty_process::Size::new(40, 120)).unwrap();
        let args = ["local", "--autopilot=both", "--mute", "--display", display];
        let command = Command::new(env!("CARGO_BIN_EXE_race")).args(args);
        let mut game = command
            .env("TERM", "xterm")
            .env("COLORTERM", colours)
            .spawn(other_end)
            .unwrap();
        let (sender, output) = mpsc::channel();
        thread::scope(|scope| {
            // This thread acts as the terminal: it reads all output, and answers the questions.
            scope.spawn(|| {
                let mut buffer = [0; 65536];
                while let Ok(length @ 1..) = (&terminal).read(&mut buffer) {
                    if buffer[..length]
                        .windows(3)
                        .any(|bytes| bytes == LAST_QUESTION)
                    {
                        (&terminal).write_all(ANSWERS).unwrap();
                    }
                    sender.send(buffer[..length].to_vec()).unwrap();
                }
            });
            let first = collect_output(&output, WARM_UP);
            // Check that sixel is sending the picture at its full size.
            assert!(display != "sixel" || first.contains("\"1;1;850;660"));
            let before = processor_time(game.id());
            let sent = collect_output(&output, MEASURED_TIME);
            let busy_seconds = (processor_time(game.id()) - before).as_secs_f64();
            // The menu pauses the race.
            (&terminal).write_all(OPEN_MENU).unwrap();
            collect_output(&output, Duration::from_millis(500));
            let paused_bytes = collect_output(&output, Duration::from_secs(1)).len();
            (&terminal).write_all(b"q").unwrap();

            let frames = sent.matches(END_FRAME).count() as f64;
            let ticks = 60.0 * MEASURED_TIME.as_secs_f64();
            println!(
                "{:8.1} {:12.0} {:9.2} {:9.1}% {paused_bytes:15}",
                frames / MEASURED_TIME.as_secs_f64(),
                sent.len() as f64 / frames,
                1000.0 * busy_seconds / ticks,
                100.0 * busy_seconds / MEASURED_TIME.as_secs_f64(),
            );
            assert!(game.wait().unwrap().success());
        });
    }

    /// Collects the game's output for some time.
    fn collect_output(output: &Receiver<Vec<u8>>, time: Duration) -> String {
        let deadline = Instant::now() + time;
        let mut bytes = Vec::new();
        while let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Ok(chunk) = output.recv_timeout(time_left)
        {
            bytes.extend(chunk);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The total time for which a process's threads have run.
    fn processor_time(pid: u32) -> Duration {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{pid}/task")).unwrap() {
            let statistics = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            let nanoseconds = statistics.split(' ').next().unwrap().parse().unwrap();
            total += Duration::from_nanos(nanoseconds);
        }
        total
    }
}
