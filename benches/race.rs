//! Watches the real `race` program on a pseudo-terminal of 120 by 40, with two ships moving.

/// Measures each display.
#[cfg(target_os = "linux")]
fn main() {
    println!("display            frames/s  bytes/frame  ms/frame  of a core  bytes/s paused");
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
    /// Cells of 10 by 20 pixels, in which the whole framebuffer fits at full size.
    const ANSWERS: &[u8] = b"\x1b[6;20;10t\x1b[?62;4c";
    const SPAN: Duration = Duration::from_secs(15);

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
            scope.spawn(|| {
                let mut buffer = [0; 65536];
                while let Ok(length @ 1..) = (&terminal).read(&mut buffer) {
                    if buffer[..length].windows(3).any(|bytes| bytes == b"\x1b[c") {
                        (&terminal).write_all(ANSWERS).unwrap();
                    }
                    sender.send(buffer[..length].to_vec()).unwrap();
                }
            });
            let first = gather(&output, WARM_UP);
            assert!(display != "sixel" || first.contains("\"1;1;850;660"));
            let before = processor_time(game.id());
            let sent = gather(&output, SPAN);
            let busy = (processor_time(game.id()) - before).as_secs_f64();
            (&terminal).write_all(b"\r").unwrap();
            gather(&output, Duration::from_millis(500));
            let paused = gather(&output, Duration::from_secs(1)).len();
            (&terminal).write_all(b"q").unwrap();

            let frames = sent.matches("\x1b[?2026l").count() as f64;
            let ticks = 60.0 * SPAN.as_secs_f64();
            println!(
                "{:8.1} {:12.0} {:9.2} {:9.1}% {paused:15}",
                frames / SPAN.as_secs_f64(),
                sent.len() as f64 / frames,
                1000.0 * busy / ticks,
                100.0 * busy / SPAN.as_secs_f64(),
            );
            assert!(game.wait().unwrap().success());
        });
    }

    /// All that arrives in some time.
    fn gather(output: &Receiver<Vec<u8>>, span: Duration) -> String {
        let end = Instant::now() + span;
        let next = || {
            output
                .recv_timeout(end.checked_duration_since(Instant::now())?)
                .ok()
        };
        String::from_utf8_lossy(&std::iter::from_fn(next).collect::<Vec<_>>().concat()).into_owned()
    }

    /// The time that all of a process's threads have spent running.
    fn processor_time(pid: u32) -> Duration {
        let of_thread = |thread: std::io::Result<fs::DirEntry>| {
            let figures = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
        };
        fs::read_dir(format!("/proc/{pid}/task"))
            .unwrap()
            .map(of_thread)
            .sum()
    }
}
