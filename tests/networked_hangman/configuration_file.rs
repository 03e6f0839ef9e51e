//! Grading criteria: Configuration File, with the first connection to the server.

use crate::test_server::{CLIENT, CONFIG, SERVER, TestFolder, TestServer};

const QUESTION: &str = "What is the name of the configuration file? \n";

#[test]
fn a_missing_file_is_reported_and_asked_for_again() {
    for program in [SERVER, CLIENT] {
        let folder = TestFolder::new();
        let mut program = folder.launch(program, &[]);
        program.answer(&["nope.txt"]);
        let error = "Configuration file nope.txt could not be found.\n";
        let expected = [QUESTION, error, QUESTION].concat();
        assert_eq!(program.finish().out, expected);
    }
}

#[test]
fn an_empty_answer_means_config_txt_and_quotes_are_ignored() {
    for answer in ["", " 'config.txt' "] {
        let folder = TestFolder::new();
        let mut server = folder.launch(SERVER, &[]);
        server.answer(&[answer]).out.expect("Connected!");
    }
}

#[test]
fn each_program_names_a_required_parameter_that_is_missing() {
    let server_keys = "ServerPort DBConnection DBUsername DBPassword SecretWordFile";
    for (program, keys) in [(CLIENT, "ServerHostname ServerPort"), (SERVER, server_keys)] {
        for key in keys.split(' ') {
            let folder = TestFolder::new();
            folder.write("config.txt", CONFIG.replace(key, "#"));
            let ended = folder.run(program, &[]).ended();
            let message = format!("{key} is a required parameter in the configuration file.\n");
            assert!(ended.out.ends_with(&message), "{ended:?}");
            assert_eq!(ended.code, Some(1));
        }
    }
}

#[test]
fn each_program_needs_only_its_own_parameters_and_prints_those_present() {
    let folder = TestFolder::new();
    folder.write("config.txt", CONFIG.replace("ServerHostname", "#"));
    folder.set("DBPassword", "");
    let mut server = TestServer::in_folder(folder, &[]);
    let printed = server.process.out.expect("\nTrying to connect to database");
    let expected = "Reading config file...\nServer Port – 0\n\
        Database Connection String – file:accounts.txt\nDatabase Username – teacher\n\
        Database Password – \nSecret Word File – hangmanwords.txt\n";
    assert_eq!(printed, QUESTION.to_string() + expected);

    let config = format!("ServerHostname=localhost\nServerPort={}", server.port);
    server.folder.write("config.txt", config);
    let expected = format!(
        "{}\n\nTrying to connect to server...Connected!",
        server.port
    );
    server.client().out.expect(&expected);
}

#[test]
fn files_saved_by_windows_java_and_people_read_like_a_clean_one() {
    let start_up = |config: &str| {
        let folder = TestFolder::new();
        folder.write("config.txt", config);
        folder.run(SERVER, &[]).out.expect("Connected!")
    };
    let clean = start_up(CONFIG);
    let java = CONFIG.replace(':', "\\:").replace("=tea", "=te\\u0061");
    for saved in [
        format!("\u{feff}{}", CONFIG.trim_end().replace('\n', "\r\n")),
        format!("#Fri Dec 25 09:00:00 UTC 2026\n{java}"),
        CONFIG.replace('=', " = ").replace('\n', " \t\n\n  "),
        CONFIG.replace('=', ": ").replace("DB", "db"),
        CONFIG.replace("file:", "file:\\\r\n   "),
        format!("! old\nServerPort=1\nColour=blue\n{CONFIG}"),
    ] {
        assert_eq!(start_up(&saved), clean, "{saved}");
    }
}

#[test]
fn relative_paths_start_at_the_configuration_files_folder() {
    let (folder, elsewhere) = (TestFolder::new(), TestFolder::new());
    elsewhere.write("hangmanwords.txt", "");
    let config = folder.path().join("config.txt");
    let mut server = elsewhere.launch(SERVER, &["--config", config.to_str().unwrap()]);
    server.out.expect("Connected!");
    assert!(folder.path().join("accounts.txt").exists());
}

#[test]
fn a_bad_value_is_named_with_its_key_and_line() {
    let folder = TestFolder::new();
    let ended = folder.set("ServerPort", 70000).run(CLIENT, &[]).ended();
    let expected = "client: config.txt:7: ServerPort is '70000'. Use a number up to 65535.\n";
    assert_eq!((ended.code, ended.err.as_str()), (Some(1), expected));
}

#[test]
fn a_comment_after_a_value_is_named_and_not_taken_for_part_of_it() {
    let folder = TestFolder::new();
    folder.set("DBConnection", "file:accounts.txt  # for now");
    let ended = folder.run(SERVER, &[]).ended();
    let expected = "server: config.txt:7: DBConnection has a comment after its value.";
    assert!(ended.err.starts_with(expected), "{ended:?}");
}

#[test]
fn a_client_that_cannot_connect_names_the_host_and_port() {
    let ended = TestFolder::new().run(CLIENT, &[]).ended();
    let message =
        "Trying to connect to server...Unable to connect to server localhost on port 0.\n";
    assert!(ended.out.ends_with(message), "{ended:?}");
    assert_eq!(ended.code, Some(1));
}

#[test]
fn the_shipped_files_work_with_nothing_installed() {
    let folder = TestFolder::new();
    folder.write("config.txt", include_str!("../../res/config.txt"));
    folder.write("hangmanwords.txt", include_str!("../../hangmanwords.txt"));
    folder.set("ServerPort", 0);
    let server = TestServer::in_folder(folder, &[]);
    let ended = server
        .player("Ann")
        .answer(&["1", "G", "1", "2", "x"])
        .ended();
    assert!(ended.out.ends_with("Thank you for playing Hangman!\n"));
}

#[test]
fn a_password_that_ends_in_a_backslash_is_kept_with_a_warning() {
    let folder = TestFolder::new();
    let config = CONFIG.replace("file:", "file:\\\n  ");
    folder.write("config.txt", config.replace("word=teacher", r"word=pw\"));
    let mut server = folder.run(SERVER, &[]);
    server.out.expect("Password – pw\\\nSecret Word File – ");
    server
        .err
        .expect("config.txt:6: DBPassword ends in a backslash");
}

#[test]
fn quotes_around_a_value_are_named_unless_it_is_the_database_login() {
    let folder = TestFolder::new();
    folder.set("DBPassword", "\"pw\"");
    folder.run(SERVER, &[]).out.expect("Connected!");
    folder.set("SecretWordFile", "\"hangmanwords.txt\"");
    let ended = folder.run(SERVER, &[]).ended();
    let expected = "server: config.txt:8: SecretWordFile has quotes around its value.";
    assert!(ended.err.starts_with(expected), "{ended:?}");
}

#[test]
fn a_repeated_parameter_gets_a_warning_with_both_lines() {
    let folder = TestFolder::new();
    folder.write(
        "config.txt",
        format!(
            "dbconnection=jdbc:mysql://db/hangman\n{}",
            folder.read("config.txt")
        ),
    );
    let mut server = folder.run(SERVER, &[]);
    server
        .err
        .expect("config.txt:4: DBConnection is also on line 1, which is ignored.");
}

#[test]
fn a_line_that_is_not_understood_is_named_but_not_repeated() {
    for line in ["ServerPort 6789", "SeverPort=6789"] {
        let folder = TestFolder::new();
        folder.write("config.txt", format!("ServerHostname=127.0.0.1\n{line}\n"));
        let ended = folder.run(CLIENT, &[]).ended();
        assert!(ended.out.contains("ServerPort is a required parameter"));
        assert!(
            ended.err.starts_with("config.txt:2: skipping this line."),
            "{ended:?}"
        );
        assert!(!ended.err.contains("6789"));
    }
}

#[test]
fn a_port_in_the_hosts_name_is_named_as_the_mistake() {
    for host in ["127.0.0.1:0", "localhost:0", "[::1]:0"] {
        let folder = TestFolder::new();
        let ended = folder.set("ServerHostname", host).run(CLIENT, &[]).ended();
        assert!(
            ended.err.contains("The port belongs in ServerPort."),
            "{ended:?}"
        );
        let ended = folder
            .launch(CLIENT, &["--host", host, "--port", "0"])
            .ended();
        assert!(ended.err.contains("without the port"), "{ended:?}");
    }
}
