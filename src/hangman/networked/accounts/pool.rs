//! An object pool: many threads share a few costly items, such as database connections.

use std::ops::{Deref, DerefMut};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crate::common::sync::{lock, wait_at_most};

/// A fixed number of items.
pub struct Pool<T> {
    free: Mutex<Vec<T>>,
    returned: Condvar,
}

/// A borrowed item. Like a `MutexGuard`, it gives the item back when it is dropped.
pub struct PoolGuard<'a, T: Default> {
    pool: &'a Pool<T>,
    item: T,
}

impl<T: Default> Pool<T> {
    /// Makes a pool of `size` items.
    pub fn new(size: usize) -> Pool<T> {
        Pool {
            free: Mutex::new((0..size).map(|_| T::default()).collect()),
            returned: Condvar::new(),
        }
    }

    /// Borrows an item, waiting up to `timeout` for one to come back.
    pub fn borrow(&self, timeout: Duration) -> Option<PoolGuard<'_, T>> {
        let any_free = |free: &Vec<T>| !free.is_empty();
        let item = wait_at_most(&self.returned, lock(&self.free), timeout, any_free).pop()?;
        Some(PoolGuard { pool: self, item })
    }
}

impl<T: Default> Deref for PoolGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.item
    }
}

impl<T: Default> DerefMut for PoolGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.item
    }
}

impl<T: Default> Drop for PoolGuard<'_, T> {
    /// Gives the item back, and wakes a thread that waits for one.
    fn drop(&mut self) {
        lock(&self.pool.free).push(std::mem::take(&mut self.item));
        self.pool.returned.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_lent_to_one_borrower_at_a_time() {
        let pool = Pool::<u8>::new(1);
        let mut item = pool.borrow(Duration::ZERO).unwrap();
        *item = 7;
        assert!(pool.borrow(Duration::ZERO).is_none());
        std::thread::scope(|scope| {
            let next = scope.spawn(|| *pool.borrow(Duration::from_secs(30)).unwrap());
            drop(item);
            assert_eq!(next.join().unwrap(), 7);
        });
    }
}
