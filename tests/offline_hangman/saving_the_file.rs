//! Saving `hangmanPlayers.txt`: whatever goes wrong, the old file or the new one is there whole.

use std::fs;

use crate::desk::{Desk, LOG_IN, PLAYERS, TWO_PLAYERS, WIN};
use crate::support::process::Ended;

const NOT_SAVED: &str = "The players file could not be written.";

/// A file long enough that writing it takes many steps.
fn crowd(anns_count: usize) -> String {
    let others: String = (0..5000).map(|n| format!("player{n},pw,{n}\n")).collect();
    format!("admin,admin,0\n{others}Ann,Secret,{anns_count}\n")
}

#[track_caller]
fn assert_failure_reported(ended: &Ended, cause: &str) {
    assert!(ended.out.contains(NOT_SAVED) && !ended.out.contains("Saved"));
    assert!(ended.err.contains(cause), "{ended:?}");
    assert!(ended.err.ends_with("The latest changes are lost.\n"));
    assert_eq!(ended.code, Some(1));
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_file_with_every_win_shown_as_saved() {
    let desk = Desk::with(crowd(0));
    let count_in = |file: &str| file.trim_end().rsplit(',').next().unwrap().parse().unwrap();
    let mut before = 0;
    for looks in 0..20 {
        let mut game = desk.start(&[]);
        game.answer(&LOG_IN)
            .answer(&["b", "a", "n", "y"].repeat(50));
        game.out.expect("Saved.");
        // Each look is what a kill at that moment would have left, and moves the real kill along.
        for _ in 0..looks {
            let file = desk.players();
            assert!(file == crowd(count_in(&file)));
        }
        game.kill();
        let shown = game.out.whole().matches("Saved.").count();
        let file = desk.players();
        let after = count_in(&file);
        assert!(file == crowd(after));
        assert!([shown, shown + 1].contains(&(after - before)));
        before = after;
    }
}

#[test]
fn a_second_copy_is_refused_even_after_the_first_has_saved() {
    let desk = Desk::with(TWO_PLAYERS);
    let mut first = desk.start(&[]);
    first.answer(&LOG_IN).answer(&WIN).out.expect("Saved.");
    let second = desk.run(&[]);
    assert!(second.err.contains("another copy of the game is using it"));
    assert_eq!(second.code, Some(1));
    first.kill();
    assert_eq!(desk.run(&[]).code, Some(0));
}

#[test]
fn an_edit_made_while_the_game_runs_is_neither_read_nor_overwritten() {
    let desk = Desk::with(TWO_PLAYERS);
    let mut game = desk.start(&[]);
    game.out.expect("Select an option");
    fs::write(desk.path(PLAYERS), "Bo,pw,7\n").unwrap();
    let ended = game.answer(&LOG_IN).answer(&WIN).finish();
    assert_failure_reported(&ended, "it has been edited since the game read it");
    assert_eq!(desk.players(), "Bo,pw,7\n");
}

#[test]
fn a_change_that_could_not_be_saved_is_kept_and_saved_later() {
    let desk = Desk::empty();
    let mut game = desk.start(&["--players", "class/players.csv"]);
    game.answer(&["1", "Bo", "pw", "pw"]).answer(&WIN);
    game.out.expect("Well done!");
    game.out.expect(NOT_SAVED);
    fs::create_dir(desk.path("class")).unwrap();
    game.answer(&["n"]).out.expect("Saved.");
    assert_eq!(game.finish().code, Some(0));
    let saved = fs::read_to_string(desk.path("class/players.csv")).unwrap();
    assert_eq!(saved, "admin,admin,0\nBo,pw,1\n");
}

#[cfg(unix)]
mod on_unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;
    use crate::desk::HANGMAN;
    use crate::support::process::Process;

    fn set_mode(desk: &Desk, name: &str, mode: u32) {
        fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// Wins a word with files limited to a few kilobytes, after running `trap`.
    fn win_on_a_small_disk(desk: &Desk, trap: &str) -> Ended {
        let script = format!("{trap}; ulimit -c 0; ulimit -f 8; exec \"$0\"");
        let mut game = Process::start(&mut desk.command("sh", &["-c", &script, HANGMAN]));
        game.answer(&LOG_IN).answer(&WIN).finish()
    }

    #[test]
    fn a_full_disk_is_reported_and_leaves_the_old_file() {
        let desk = Desk::with(crowd(0));
        let ended = win_on_a_small_disk(&desk, "trap '' XFSZ");
        assert_failure_reported(&ended, "cannot save");
        assert!(desk.players() == crowd(0));
        assert!(!desk.path("hangmanPlayers.txt.new").exists());
    }

    #[test]
    fn a_kill_half_way_through_writing_leaves_the_old_file_and_the_next_save_works() {
        let desk = Desk::with(crowd(0));
        assert_eq!(win_on_a_small_disk(&desk, "true").code, None);
        assert!(desk.players() == crowd(0));
        desk.run(&[LOG_IN, WIN].concat());
        assert!(desk.players() == crowd(1));
    }

    #[test]
    fn a_read_only_folder_can_be_played_in_and_is_reported_at_each_save() {
        let desk = Desk::with(TWO_PLAYERS);
        // Root can write anywhere, so root plays as another user, who needs a copy within reach.
        let copied = desk.command("cp", &[HANGMAN, "game"]).status().unwrap();
        assert!(copied.success());
        let mut command = desk.command(desk.path("game").to_str().unwrap(), &[]);
        if fs::metadata(&desk.0).unwrap().uid() == 0 {
            command.uid(65534);
        }
        for name in [".", "game", PLAYERS, "hangmanwords.txt"] {
            set_mode(&desk, name, 0o555);
        }
        let ended = Process::start(&mut command)
            .answer(&LOG_IN)
            .answer(&WIN)
            .finish();
        set_mode(&desk, ".", 0o700);
        assert_failure_reported(&ended, "Permission denied");
        assert_eq!(desk.players(), TWO_PLAYERS);
    }

    #[test]
    fn a_save_follows_a_link_keeps_the_permissions_and_respects_read_only() {
        let desk = Desk::with(TWO_PLAYERS);
        symlink(PLAYERS, desk.path("link")).unwrap();
        let win = || {
            desk.start(&["--players=link"])
                .answer(&LOG_IN)
                .answer(&WIN)
                .finish()
        };
        set_mode(&desk, PLAYERS, 0o640);
        win();
        assert_eq!(
            fs::metadata(desk.path(PLAYERS)).unwrap().mode() & 0o777,
            0o640
        );
        set_mode(&desk, PLAYERS, 0o440);
        assert_failure_reported(&win(), "read-only");
        assert_eq!(desk.players(), "admin,admin,0\nAnn,Secret,3\n");
    }
}
