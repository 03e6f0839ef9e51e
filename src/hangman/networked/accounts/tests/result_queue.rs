//! The result queue, writing to a store whose every answer the test chooses.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::result;
use crate::hangman::networked::accounts::{GameResult, ResultQueue, Store, StoreError, StoredHash};
use crate::hangman::networked::player::Outcome::Win;
use crate::hangman::networked::player::{Record, Username};

/// Passes each write to the test, and waits for the test to choose the answer.
struct MockStore {
    asked: Sender<Vec<GameResult>>,
    answers: Mutex<Receiver<Result<(), StoreError>>>,
}

impl Store for MockStore {
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        self.asked.send(results.to_vec()).unwrap();
        self.answers.lock().unwrap().recv().unwrap()
    }

    fn create(&self, _: &Username, _: &StoredHash) -> Result<bool, StoreError> {
        unreachable!("the queue only adds results")
    }

    fn password_hash(&self, _: &Username) -> Result<Option<StoredHash>, StoreError> {
        unreachable!("the queue only adds results")
    }

    fn record(&self, _: &Username) -> Result<Record, StoreError> {
        unreachable!("the queue only adds results")
    }
}

#[test]
fn results_are_offered_until_stored_and_never_after() {
    let (asked, offers) = mpsc::channel();
    let (answer, answers) = mpsc::channel();
    let answers = Mutex::new(answers);
    let queue = Arc::new(ResultQueue::default());
    let writer = queue.clone();
    let [a, b, c] = [1, 2, 3].map(|game| result(game, "Ann", Win));
    let first = queue.submit(vec![a.clone()]);
    thread::spawn(move || writer.write_forever(&MockStore { asked, answers }));

    assert_eq!(offers.recv().unwrap(), std::slice::from_ref(&a));
    let second = queue.submit(vec![b.clone()]);
    answer
        .send(Err(StoreError::Unavailable("down".into())))
        .unwrap();
    assert!(!queue.wait_for(first));

    assert_eq!(offers.recv().unwrap(), [a, b]);
    let third = queue.submit(vec![c.clone()]);
    answer.send(Ok(())).unwrap();
    assert_eq!(offers.recv().unwrap(), [c]);
    assert!(queue.wait_for(first) && queue.wait_for(second));
    answer.send(Ok(())).unwrap();
    assert!(queue.wait_for(third));
}
