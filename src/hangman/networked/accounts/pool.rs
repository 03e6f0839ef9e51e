//! An object pool: many threads share a few costly items, such as database connections.
//!
//! The pool is fair: threads get items in the order that they asked (first in, first out). One shared
//! `Condvar` would not be fair. A thread that has just arrived could take an item before the woken
//! thread runs, and this could happen to the same thread again and again (starvation).

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::common::sync::{lock, wait_at_most};

/// A fixed number of items.
pub struct Pool<T> {
    state: Mutex<State<T>>,
}

/// What the mutex guards.
struct State<T> {
    free: Vec<T>,
    /// A `Condvar` for each waiting thread, oldest first. Only the first may take an item.
    queue: VecDeque<Arc<Condvar>>,
}

/// One thread's position in the queue. Dropping it leaves the queue.
pub struct Waiter<'a, T> {
    pool: &'a Pool<T>,
    wake_up: Arc<Condvar>,
}

/// A borrowed item. Like a `MutexGuard`, it gives the item back when it is dropped.
pub struct PoolGuard<'a, T: Default> {
    pool: &'a Pool<T>,
    pub item: T,
}

impl<T: Default> Pool<T> {
    /// Makes a pool of `size` items.
    pub fn new(size: usize) -> Pool<T> {
        let state = State {
            free: (0..size).map(|_| T::default()).collect(),
            queue: VecDeque::new(),
        };
        Pool {
            state: Mutex::new(state),
        }
    }

    /// Borrows an item, waiting up to `timeout` for one to come back.
    pub fn borrow(&self, timeout: Duration) -> Option<PoolGuard<'_, T>> {
        self.join_queue().borrow(timeout)
    }

    /// Joins the back of the queue. A `Waiter` keeps its position, even after a wait times out.
    pub fn join_queue(&self) -> Waiter<'_, T> {
        let wake_up = Arc::new(Condvar::new());
        lock(&self.state).queue.push_back(wake_up.clone());
        Waiter {
            pool: self,
            wake_up,
        }
    }
}

impl<'a, T: Default> Waiter<'a, T> {
    /// Waits up to `timeout` to be first in the queue with an item free, and borrows that item.
    pub fn borrow(&self, timeout: Duration) -> Option<PoolGuard<'a, T>> {
        let is_my_turn = |state: &State<T>| {
            Arc::ptr_eq(&state.queue[0], &self.wake_up) && !state.free.is_empty()
        };
        let pool = self.pool;
        let mut state = wait_at_most(&self.wake_up, lock(&pool.state), timeout, is_my_turn);
        if !is_my_turn(&state) {
            return None;
        }
        let item = state.free.pop()?;
        Some(PoolGuard { pool, item })
    }
}

impl<T> Drop for Waiter<'_, T> {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        let is_mine = |other: &Arc<Condvar>| Arc::ptr_eq(other, &self.wake_up);
        if let Some(index) = state.queue.iter().position(is_mine) {
            state.queue.remove(index);
        }
        state.wake_first();
    }
}

impl<T> State<T> {
    /// Wakes the first thread in the queue, if there is an item for it.
    fn wake_first(&self) {
        if !self.free.is_empty()
            && let Some(first) = self.queue.front()
        {
            first.notify_one();
        }
    }
}

impl<T: Default> Drop for PoolGuard<'_, T> {
    /// Gives the item back, and wakes a thread that waits for one.
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.free.push(std::mem::take(&mut self.item));
        state.wake_first();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_passes_an_earlier_waiter_even_one_whose_wait_timed_out() {
        let pool = Pool::<u8>::new(1);
        let item = pool.borrow(Duration::ZERO).unwrap();
        let [first, second, third] = [(); 3].map(|()| pool.join_queue());
        assert!(first.borrow(Duration::ZERO).is_none());
        drop(item);
        assert!(pool.borrow(Duration::ZERO).is_none());
        assert!(second.borrow(Duration::ZERO).is_none());
        assert!(first.borrow(Duration::ZERO).is_some());
        drop(first);
        assert!(third.borrow(Duration::ZERO).is_none());
        // The second gives up, as a client does whose connection has ended.
        drop(second);
        assert!(third.borrow(Duration::ZERO).is_some());
    }

    #[test]
    fn an_item_is_lent_to_one_borrower_at_a_time() {
        let pool = Pool::<u8>::new(1);
        let mut guard = pool.borrow(Duration::ZERO).unwrap();
        guard.item = 7;
        assert!(pool.borrow(Duration::ZERO).is_none());
        std::thread::scope(|scope| {
            let next = scope.spawn(|| pool.borrow(Duration::from_secs(30)).unwrap().item);
            drop(guard);
            assert_eq!(next.join().unwrap(), 7);
        });
    }
}
