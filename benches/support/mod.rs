//! What the benchmarks share: servers as processes, threads that start together, and medians.

#![allow(dead_code, reason = "each benchmark uses only some of these")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{fs, thread};

/// A server's process, killed when this is dropped.
pub struct Server {
    process: Child,
    pub port: u16,
}

impl Server {
    /// Starts a server that names its address first on standard error.
    pub fn start(command: &mut Command) -> Server {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let line = lines.next().unwrap().unwrap();
        thread::spawn(|| lines.map_while(Result::ok).for_each(|l| eprintln!("{l}")));
        let port = line.split([':', ' ']).find_map(|word| word.parse().ok());
        let port = port.expect(&line);
        Server { process, port }
    }

    /// The most memory that the process has held at once.
    pub fn peak_memory(&self) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let status = status.unwrap_or_default();
        let mut words = status.split_whitespace().skip_while(|&w| w != "VmHWM:");
        match words.nth(1).and_then(|kib| kib.parse::<u64>().ok()) {
            Some(kib) => format!("{} MiB", kib.div_ceil(1024)),
            None => "measured only on Linux".to_string(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// One thread's result, and when it started and ended.
struct TimedRun<R> {
    start: Instant,
    end: Instant,
    result: R,
}

/// Runs `work` on every item, each on its own thread, timed from the first start to the last end.
pub fn all_at_once<T: Send, R: Send>(
    items: &mut [T],
    work: impl Fn(&mut T) -> R + Sync,
) -> (Vec<R>, Duration) {
    let barrier = Barrier::new(items.len());
    let timed = |item| {
        barrier.wait();
        let start = Instant::now();
        let result = work(item);
        let end = Instant::now();
        // Threads that end early would slow those still working.
        barrier.wait();
        TimedRun { start, end, result }
    };
    let runs: Vec<_> = thread::scope(|scope| {
        let spawn = |item| scope.spawn(|| timed(item));
        let threads: Vec<_> = items.iter_mut().map(spawn).collect();
        threads.into_iter().map(|t| t.join().unwrap()).collect()
    });
    let start = runs.iter().map(|run| run.start).min().unwrap();
    let end = runs.iter().map(|run| run.end).max().unwrap();
    (
        runs.into_iter().map(|run| run.result).collect(),
        end - start,
    )
}

/// The middle one of some figures.
pub fn median<T: PartialOrd>(figures: impl IntoIterator<Item = T>) -> T {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by(|a, b| a.partial_cmp(b).unwrap());
    figures.swap_remove(figures.len() / 2)
}

/// How long some work takes.
pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
