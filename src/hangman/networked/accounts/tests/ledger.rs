//! The ledger, writing to a store whose every answer the test chooses.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::result;
use crate::hangman::networked::accounts::{GameResult, Ledger, Store, StoreError, StoredHash};
use crate::hangman::networked::player::Outcome::Win;
use crate::hangman::networked::player::{Record, Username};

struct Puppet {
    asked: Sender<Vec<GameResult>>,
    answers: Mutex<Receiver<Result<(), StoreError>>>,
}

impl Store for Puppet {
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        self.asked.send(results.to_vec()).unwrap();
        self.answers.lock().unwrap().recv().unwrap()
    }

    fn create(&self, _: &Username, _: &StoredHash) -> Result<bool, StoreError> {
        unreachable!("the ledger only adds results")
    }

    fn password_hash(&self, _: &Username) -> Result<Option<StoredHash>, StoreError> {
        unreachable!("the ledger only adds results")
    }

    fn record(&self, _: &Username) -> Result<Record, StoreError> {
        unreachable!("the ledger only adds results")
    }
}

#[test]
fn results_are_offered_until_stored_and_never_after() {
    let ((asked, offers), (answer, answers)) = (mpsc::channel(), mpsc::channel());
    let answers = Mutex::new(answers);
    let ledger = Arc::new(Ledger::default());
    let writer = ledger.clone();
    let [a, b, c] = [1, 2, 3].map(|game| result(game, "Ann", Win));
    let first = ledger.submit(vec![a.clone()]);
    thread::spawn(move || writer.write_for_ever(&Puppet { asked, answers }));

    assert_eq!(offers.recv().unwrap(), std::slice::from_ref(&a));
    let second = ledger.submit(vec![b.clone()]);
    answer.send(Err(StoreError("down".into()))).unwrap();
    assert!(!ledger.wait_for(first));

    assert_eq!(offers.recv().unwrap(), [a, b]);
    let third = ledger.submit(vec![c.clone()]);
    answer.send(Ok(())).unwrap();
    assert_eq!(offers.recv().unwrap(), [c]);
    assert!(ledger.wait_for(first) && ledger.wait_for(second));
    answer.send(Ok(())).unwrap();
    assert!(ledger.wait_for(third));
}
