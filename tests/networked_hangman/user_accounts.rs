//! Grading criteria: User Accounts.

use crate::bot::Bot;
use crate::test_server::TestServer;

const NO_ACCOUNT: &str = "No account exists with those credentials.\n";

#[test]
fn no_to_either_question_returns_to_the_username_and_creates_nothing() {
    let server = TestServer::new();
    let mut client = server.client();
    client.answer(&["Ann", "pw", "No", "Ann", "pw", " Y ", "maybe", "n"]);
    let expected = format!(
        "Username: \nPassword: \n{NO_ACCOUNT}Would you like to create a new account? \n\
         Username: \nPassword: \n{NO_ACCOUNT}Would you like to create a new account? \n\
         Would you like to use the username and password above? \nPlease answer yes or no.\n\
         Would you like to use the username and password above? \nUsername: \n"
    );
    let ended = client.finish();
    assert!(ended.out.ends_with(&expected), "{}", ended.out);
    assert!(!server.folder.read("accounts.txt").contains("Ann"));
}

#[test]
fn usernames_and_passwords_are_case_sensitive() {
    let server = TestServer::new();
    server.bot("Ann");
    let mut client = server.client();
    client.answer(&["ann", "pw", "no", "Ann", "PW", "Ann", "pw"]);
    client.out.expect(NO_ACCOUNT);
    client.out.expect("That password is incorrect.\nUsername: ");
    client.out.expect("Great! You are now logged in as Ann.\n");
}

#[test]
fn a_username_has_1_to_255_bytes() {
    let server = TestServer::new();
    let mut client = server.client();
    client.answer(&["", &"é".repeat(128), &"x".repeat(255), "pw", "y", "y"]);
    let error = "A username cannot be empty or longer than 255 bytes.\nUsername: ";
    client.out.expect(error);
    client.out.expect(error);
    client.out.expect("Great!");
}

#[test]
fn ten_wrong_passwords_end_the_connection_but_do_not_lock_the_account() {
    let server = TestServer::new();
    server.bot("Ann");
    let ended = server.client().answer(&["Ann", "no"].repeat(10)).ended();
    assert_eq!(ended.out.matches("That password is incorrect.").count(), 9);
    assert_eq!(ended.err, "client: Too many wrong passwords.\n");
    assert_eq!(ended.code, Some(1));
    assert_eq!(server.log_in("Ann").1, "WELCOME→0→0");
}

#[test]
fn nothing_can_be_done_without_the_password() {
    let server = TestServer::new();
    server.bot("Ann");
    let mut bot = Bot::greeted(server.port);
    for request in ["PASS→pw", "CREATE", "START→G", "JOIN→G", "LETTER→a"] {
        assert_eq!(bot.ask(request), "REFUSED→out-of-order");
    }
    // A password for a name that is free must not carry over to one that is taken.
    for request in ["USER→Free", "PASS→x", "USER→Ann"] {
        bot.ask(request);
    }
    assert_eq!(bot.ask("CREATE"), "REFUSED→out-of-order");
    assert_eq!(bot.ask("PASS→x"), "REFUSED→wrong-password");
    assert_eq!(bot.ask("CREATE"), "REFUSED→out-of-order");
}

#[test]
fn the_store_holds_a_hash_and_never_the_password() {
    let server = TestServer::new();
    Bot::greeted(server.port).log_in("Ann", "open sesame");
    let stored = server.folder.read("accounts.txt");
    assert!(stored.contains("\naccount\tAnn\t$argon2id$v=19$m=19456,t=2,p=1$"));
    assert!(!stored.contains("sesame"));
}
