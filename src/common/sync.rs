//! `Mutex` and `Condvar` without poisoning. std marks a lock when its holder panics, and the usual
//! `unwrap` then spreads that panic to every other thread; here it ends one client alone.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Locks a mutex.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sleeps, unlocked, until `ready` holds. It is checked at once and after each notification.
pub fn wait_until<'a, T>(
    changed: &Condvar,
    guard: MutexGuard<'a, T>,
    ready: impl Fn(&T) -> bool,
) -> MutexGuard<'a, T> {
    let woken = changed.wait_while(guard, |state| !ready(state));
    woken.unwrap_or_else(PoisonError::into_inner)
}

/// Like [`wait_until`], but gives up after `limit`, so `ready` may still be false.
pub fn wait_at_most<'a, T>(
    changed: &Condvar,
    guard: MutexGuard<'a, T>,
    limit: Duration,
    ready: impl Fn(&T) -> bool,
) -> MutexGuard<'a, T> {
    let woken = changed.wait_timeout_while(guard, limit, |state| !ready(state));
    woken.unwrap_or_else(PoisonError::into_inner).0
}
