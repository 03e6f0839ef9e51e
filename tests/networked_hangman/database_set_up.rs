//! Follows `docs/hangman-mysql.md` on a default install. Each command is taken from the page.

use std::fs;

use mysql::prelude::Queryable;
use mysql::{Conn, OptsBuilder};

use crate::database::refusal;
use crate::support::mariadb::{Database, is_mysql};
use crate::support::process::Process;
use crate::test_server::{TestFolder, TestServer};

const PAGE: &str = include_str!("../../docs/hangman-mysql.md");

/// The page's first block of code that starts with this text, without the line that opens it.
fn block(start: &str) -> &'static str {
    let mut blocks = PAGE.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.starts_with(start)).expect(start);
    block.split_once('\n').unwrap().1
}

/// The value that the page gives to a key of the configuration.
fn setting(key: &str) -> &'static str {
    let mut lines = block("properties").lines();
    let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    value.expect(key)
}

/// Runs the page's commands. Only the way to log in is replaced, to reach the private server.
fn run_commands(database: &Database) {
    let log_in = if is_mysql() {
        "mysql -u root -p"
    } else {
        "sudo mariadb"
    };
    for line in block(&format!("sh\n{log_in}")).lines() {
        let input = match line.split_once(" < ") {
            Some((command, file)) if command == log_in => fs::read_to_string(file).unwrap(),
            None if line == log_in => block("sql").to_string(),
            _ => panic!("the test cannot run: {line}"),
        };
        let mut client = Process::start(&mut database.administrator());
        let ended = client.answer(&[&input]).finish();
        assert_eq!(ended.code, Some(0), "{line}: {ended:?}");
    }
}

#[test]
#[ignore = "needs MariaDB installed"]
fn the_documented_steps_work_on_a_default_install_and_give_the_least_rights() {
    let database = Database::default_install();
    let url = setting("DBConnection").replace(":3306/", &format!(":{}/", database.port()));
    assert_ne!(url, setting("DBConnection"), "the port must be our own");
    let folder = TestFolder::new();
    folder.write("config.txt", include_str!("../../res/config.txt"));
    folder.set("ServerPort", 0).set("DBConnection", url);

    // The shipped login is root's, which does not work. The message leads to the page.
    let explanation = refusal(&folder);
    for part in ["Access denied", "create a user", "docs/hangman-mysql.md"] {
        assert!(explanation.contains(part), "{explanation}");
    }

    run_commands(&database);
    let (user, password) = (setting("DBUsername"), setting("DBPassword"));
    folder.set("DBUsername", user).set("DBPassword", password);
    let server = TestServer::in_folder(folder, &[]);
    let mut ann = server.player("Ann");
    ann.answer(&["1", "G", "1", "2", "traveler"]);
    ann.out.expect("You win!");
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.log_in("Ann").1, "WELCOME→1→0");

    let opts = OptsBuilder::new().ip_or_hostname(Some("127.0.0.1"));
    let opts = opts.tcp_port(database.port()).prefer_socket(false);
    let mut conn = Conn::new(opts.user(Some(user)).pass(Some(password))).unwrap();
    let new_password = "UPDATE hangman.accounts SET password_hash = '' WHERE username = 'Ann'";
    conn.query_drop(new_password).unwrap();
    assert_eq!(conn.affected_rows(), 1);
    for forbidden in [
        "UPDATE hangman.accounts SET username = 'Bob'",
        "UPDATE hangman.results SET won = FALSE",
        "DELETE FROM hangman.results",
        "DROP TABLE hangman.results",
        "SELECT * FROM mysql.user",
    ] {
        let error = conn.query_drop(forbidden).unwrap_err().to_string();
        assert!(error.contains("denied"), "{forbidden}: {error}");
    }

    // The page says that running the script again deletes nothing.
    let mut client = Process::start(&mut database.administrator());
    let ended = client
        .answer(&[include_str!("../../database.sql")])
        .finish();
    assert_eq!(ended.code, Some(0));
    conn.query_drop(new_password.replace("''", "'new'"))
        .unwrap();
    assert_eq!(conn.affected_rows(), 1);
}
