//! The accounts file is restored or deleted while a game is in play.

use std::fs;
use std::io::Write;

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

#[test]
fn a_copy_that_pauses_after_any_line_while_a_game_ends_loses_no_result_that_was_shown() {
    for lines_before_pause in 1..=4 {
        let mut server = TestServer::with_accounts(&[]);
        let [mut ann, _bob, _di] = server.game(["Ann", "Bob", "Di"]);
        let backup = server.folder.read("accounts.txt") + "result\tCy\t1\twin\n";
        let lines: Vec<_> = backup.split_inclusive('\n').collect();
        let (before, after) = lines.split_at(lines_before_pause + 1);

        let mut copy = fs::File::create(server.folder.path().join("accounts.txt")).unwrap();
        copy.write_all(before.concat().as_bytes()).unwrap();
        server.process.err.expect("has changed");
        ann.send("WORD→traveler");
        assert!(
            ann.read_until("OVER")
                .contains(&"RECORD→you→1→0".to_string())
        );
        copy.write_all(after.concat().as_bytes()).unwrap();
        drop(copy);

        // If the server died now, the file would still open.
        let list = server.folder.launch(SERVER, &["accounts", "list"]).ended();
        assert_eq!(list.code, Some(0), "{list:?}");
        server.process.err.expect("has changed");
        let server = server.crash_and_restart(&[]);
        for (name, record) in [("Ann", "1→0"), ("Bob", "0→1"), ("Cy", "1→0"), ("Di", "0→1")]
        {
            assert_eq!(server.log_in(name).1, format!("WELCOME→{record}"), "{name}");
        }
    }
}

#[test]
fn our_own_command_is_not_reported_but_an_older_password_and_an_unknown_name_are() {
    let mut server = TestServer::with_accounts(&[]);
    let backup = server.folder.read("accounts.txt");
    for (command, name) in [("add", "Joe"), ("password", "Ann")] {
        let mut admin = server.folder.launch(SERVER, &["accounts", command, name]);
        assert_eq!(admin.answer(&["pw"]).ended().code, Some(0));
        server.bot(name);
    }
    server
        .folder
        .write("accounts.txt", backup + "result\tann\t1\twin\n");
    let warnings = &mut server.process.err;
    let earlier = warnings.expect("accounts.txt:6: no account above this line is called 'ann'");
    assert!(!earlier.contains("has changed"), "{earlier}");
    warnings.expect("It has another password for Ann.");
}
