//! The accounts file is restored or deleted while a game is in play.

use std::fs;

use crate::test_server::{SERVER, TestServer};

#[test]
fn a_backup_restored_in_mid_game_is_used_and_what_it_lacks_is_named() {
    for is_moved in [false, true] {
        let mut server = TestServer::new();
        server.bot("Ann").play_solo("traveler");
        server
            .folder
            .write("backup.txt", server.folder.read("accounts.txt"));
        server.bot("Ann").play_solo("traveler");
        let [mut ann, _bob] = server.game(["Ann", "Bob"]);

        let [backup, file] = ["backup.txt", "accounts.txt"].map(|f| server.folder.path().join(f));
        if is_moved {
            fs::rename(backup, file).unwrap();
        } else {
            fs::copy(backup, file).unwrap();
        }
        let warnings = &mut server.process.err;
        warnings.expect("accounts.txt has changed");
        warnings.expect("It has no account for Bob, who had won 0 and lost 0.");
        warnings.expect("It lacks some results of Ann, who had won 2 and lost 0.");
        assert_eq!(ann.ask("WORD→traveler"), "RIGHT→you→traveler");
        warnings.expect("no account for Bob, who has just finished a game. It is back");

        let server = server.crash_and_restart(&[]);
        assert_eq!(server.log_in("Ann").1, "WELCOME→2→0");
        assert_eq!(server.log_in("Bob").1, "WELCOME→0→1");
    }
}

#[test]
fn a_deleted_file_is_a_failing_store_until_it_is_back() {
    let mut server = TestServer::new();
    let [mut ann] = server.game(["Ann"]);
    let backup = server.folder.read("accounts.txt");
    let file = server.folder.path().join("accounts.txt");
    fs::remove_file(&file).unwrap();
    server
        .process
        .err
        .expect("accounts.txt: it is gone; put a good copy back");
    ann.send("WORD→traveler");
    assert!(ann.read_until("OVER").contains(&"UNSAVED".to_string()));
    assert_eq!(server.log_in("Bob").1, "REFUSED→store-down");

    let add = server
        .folder
        .launch(SERVER, &["accounts", "add", "Joe"])
        .ended();
    assert!(add.err.contains("a server is waiting for it"), "{add:?}");
    assert!(!file.exists());

    server.folder.write("accounts.txt", backup);
    server.process.err.expect("Results are being stored again.");
    assert_eq!(server.crash_and_restart(&[]).log_in("Ann").1, "WELCOME→1→0");
}
