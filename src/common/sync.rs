//! Short ways to lock a `Mutex` and to wait on a `Condvar`.
//!
//! If a thread panics while it holds a lock, std marks the lock as "poisoned". The usual
//! `lock().unwrap()` would then make every other thread panic too. These functions ignore the mark,
//! so that one client's panic ends that client alone.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Locks a mutex.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sleeps until `ready` is true. The mutex is unlocked during the sleep, and locked again after it.
///
/// This must be a loop. A thread can wake with no notification (a spurious wake-up), and another
/// thread can change the state again before this one gets the lock.
pub fn wait_until<'a, T>(
    changed: &Condvar,
    mut guard: MutexGuard<'a, T>,
    ready: impl Fn(&T) -> bool,
) -> MutexGuard<'a, T> {
    while !ready(&guard) {
        guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
    }
    guard
}

/// Like [`wait_until`], but gives up after `timeout`, so `ready` may still be false.
/// `wait_timeout_while` has the same loop inside it.
pub fn wait_at_most<'a, T>(
    changed: &Condvar,
    guard: MutexGuard<'a, T>,
    timeout: Duration,
    ready: impl Fn(&T) -> bool,
) -> MutexGuard<'a, T> {
    let woken = changed.wait_timeout_while(guard, timeout, |state| !ready(state));
    let (guard, _timed_out) = woken.unwrap_or_else(PoisonError::into_inner);
    guard
}
