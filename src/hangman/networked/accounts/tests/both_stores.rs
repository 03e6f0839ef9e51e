//! One suite that every store must pass.

use std::path::Path;
use std::sync::Barrier;
use std::thread;

use super::mariadb::{Database, USER};
use super::{hash, result};
use crate::hangman::networked::accounts::{Address, Store};
use crate::hangman::networked::extras::file_store;
use crate::hangman::networked::player::Outcome::{Loss, Win};
use crate::hangman::networked::player::Record;
use crate::hangman::networked::tests::user;

#[test]
fn the_file_store_passes_the_suite() {
    let folder = tempfile::tempdir().unwrap();
    suite("file:accounts.txt", folder.path());
}

#[test]
#[ignore = "needs MariaDB installed"]
fn the_mysql_store_passes_the_suite() {
    let database = Database::start();
    suite(&database.url(), Path::new(""));
}

fn suite(address: &str, folder: &Path) {
    let open = || {
        file_store::open_file_or_database(Address::parse(address, folder).unwrap(), USER, USER)
            .unwrap()
    };
    let store = open();
    an_account_is_created_once(&*store);
    only_one_of_many_threads_gets_a_name(&*store);
    a_result_counts_once_however_often_it_is_added(&*store);
    results_from_many_threads_add_up(&*store);
    for (number, name) in awkward_names().iter().enumerate() {
        assert!(store.create(&user(name), &hash(number)).unwrap(), "{name}");
        store.add_results(&[result(u64::MAX, name, Win)]).unwrap();
    }
    drop(store);
    everything_is_there_after_reopening(&*open());
}

/// Names that a careless store would confuse with each other, or with its own syntax.
fn awkward_names() -> Vec<String> {
    let names = [
        "Bob",
        "bob",
        "bob ",
        " bob",
        "bob\0",
        "böb",
        "'; DROP TABLE accounts; --",
        "\"quoted\" \\ `name`",
        "a\tb",
        "a%09b",
        "100%",
        "line\nresult\tBob\t9\twin\r\n",
        "\x1b[2J\u{85}\u{2028}🎲",
    ];
    let longest = ["€".repeat(85), "\n".repeat(255)];
    names.map(String::from).into_iter().chain(longest).collect()
}

fn record(store: &dyn Store, name: &str) -> (u64, u64) {
    let Record { wins, losses } = store.record(&user(name)).unwrap();
    (wins, losses)
}

fn an_account_is_created_once(store: &dyn Store) {
    assert_eq!(store.password_hash(&user("Ann")).unwrap(), None);
    assert!(store.create(&user("Ann"), &hash(1)).unwrap());
    assert!(!store.create(&user("Ann"), &hash(2)).unwrap());
    assert_eq!(store.password_hash(&user("Ann")).unwrap(), Some(hash(1)));
    assert_eq!(record(store, "Ann"), (0, 0));
}

fn only_one_of_many_threads_gets_a_name(store: &dyn Store) {
    let (start, name) = (&Barrier::new(8), &user("Racer"));
    let race = |number| {
        start.wait();
        let is_created = store.create(name, &hash(number)).unwrap();
        if is_created { Some(number) } else { None }
    };
    let winners: Vec<_> = thread::scope(|scope| {
        let racers: Vec<_> = (0..8).map(|n| scope.spawn(move || race(n))).collect();
        racers.into_iter().flat_map(|r| r.join().unwrap()).collect()
    });
    assert_eq!(winners.len(), 1);
    assert_eq!(store.password_hash(name).unwrap(), Some(hash(winners[0])));
}

fn a_result_counts_once_however_often_it_is_added(store: &dyn Store) {
    let first = [result(1, "Ann", Win), result(1, "Deleted", Loss)];
    store.add_results(&first).unwrap();
    store.add_results(&first).unwrap();
    let overlapping = [result(1, "Ann", Win), result(2, "Ann", Loss)];
    store.add_results(&overlapping).unwrap();
    assert_eq!(record(store, "Ann"), (1, 1));
    assert_eq!(record(store, "Deleted"), (0, 0));
}

fn results_from_many_threads_add_up(store: &dyn Store) {
    thread::scope(|scope| {
        for game in 100..140 {
            let results = [result(game, "Racer", Win), result(game, "Ann", Loss)];
            scope.spawn(move || store.add_results(&results).unwrap());
        }
    });
    assert_eq!(record(store, "Racer"), (40, 0));
}

fn everything_is_there_after_reopening(store: &dyn Store) {
    store.add_results(&[result(1, "Ann", Win)]).unwrap();
    assert_eq!(record(store, "Ann"), (1, 41));
    for (number, name) in awkward_names().iter().enumerate() {
        let stored = store.password_hash(&user(name)).unwrap();
        assert_eq!(stored, Some(hash(number)), "{name}");
        assert_eq!(record(store, name), (1, 0), "{name}");
    }
}
