//! Part 2: two players on one keyboard, the menu, and sound.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::RACE;
use crate::support::process::eventually;
use crate::support::process::in_parallel;
use crate::window::Window;

#[test]
fn each_set_of_keys_flies_its_own_ship_until_a_wall_or_a_crash() {
    let mut window = Window::run(RACE, "local --mute");
    window.shows("A/D turn").shows("Up/Dn speed").go();
    window.press("\x1b[C\x1b[C\x1b[A").shows("Heading SE");
    let stopped =
        window.until(|text| text.contains("Heading SE") && text.matches("Speed 0").count() == 2);
    assert!(stopped.find("Heading E") < stopped.find("P2 comet"));
    window
        .press("dwww")
        .shows("Speed 30")
        .shows("Crash! The ships collided.");
    window
        .press("r")
        .shows("Get ready")
        .press("q")
        .shows("exit 0.");
}

#[test]
fn the_menu_chooses_ships_and_arena_restarts_and_exits() {
    let mut window = Window::run(RACE, "local --mute");
    window.shows("P1 dart").press("\r").shows("> Resume");
    window
        .press("ssa")
        .shows("P1 wasp")
        .press("sd")
        .shows("P2 dart");
    window.until(|text| !text.contains("Resume"));
    window
        .press("sd")
        .shows("< glacier >")
        .press("www\r")
        .shows("Get ready");
    window
        .press("\rw")
        .shows("> Exit")
        .press("\r")
        .shows("exit 0.");
}

#[test]
fn sound_goes_to_a_player_that_may_hang_without_delaying_the_race() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    // The first player fails. The second keeps what it is sent, and then hangs until the test ends.
    let hang = format!(
        "cat >{path}/part; mv {path}/part {path}/heard; while [ -d {path} ]; do sleep 0.1; done"
    );
    for (name, script) in [("paplay", "exit 1"), ("aplay", &hang)] {
        fs::write(folder.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut window = Window::script(RACE, &format!("PATH={path}:$PATH exec \"$0\" local"));
    window.go();
    eventually("a sound is played", || folder.path().join("heard").exists());
    let wav = fs::read(folder.path().join("heard")).unwrap();
    assert_eq!((&wav[..4], &wav[8..16]), (&b"RIFF"[..], &b"WAVEfmt "[..]));
    assert_eq!(wav[40..44], (wav.len() as u32 - 44).to_le_bytes());
    assert!(wav[44..].iter().any(|&sample| sample > 150));
}

#[test]
fn with_no_player_the_bell_rings_unless_muted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    let only_essentials = format!("ln -sf $(command -v sh) $(command -v stty) {path}; PATH={path}");
    in_parallel([("", true), ("--mute", false)], |(flag, rings)| {
        let mut window =
            Window::script(RACE, &format!("{only_essentials} exec \"$0\" local {flag}"));
        window
            .go()
            .press("m")
            .shows(if rings { "M unmute" } else { "M mute" })
            .press("q");
        assert_eq!(window.terminal.screen.whole().contains('\x07'), rings);
    });
}
