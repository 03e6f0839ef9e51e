//! A private MariaDB in a temporary folder, on a free port. To use MySQL in its place, set
//! `TEST_MYSQLD` to the path of `mysqld`.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use mysql::prelude::Queryable;
use mysql::{Conn, OptsBuilder};
use tempfile::TempDir;

/// May use the `hangman` database. The password is the same.
pub const USER: &str = "teacher";

const SET_UP: &str = "CREATE DATABASE IF NOT EXISTS hangman;
CREATE USER IF NOT EXISTS teacher@'127.0.0.1' IDENTIFIED BY 'teacher';
GRANT ALL ON *.* TO teacher@'127.0.0.1' WITH GRANT OPTION;
";

/// A database server, killed when the test ends.
pub struct Database {
    pub server: Child,
    folder: TempDir,
    port: u16,
}

impl Database {
    /// Starts a server whose `hangman` database is empty.
    pub fn start() -> Database {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("init.sql"), SET_UP).unwrap();
        let (program, how) = match env::var("TEST_MYSQLD") {
            Ok(mysqld) => (mysqld, "--initialize-insecure"),
            Err(_) => ("mariadb-install-db".to_string(), "--skip-test-db"),
        };
        let installed = command(&program, &folder).arg(how).status();
        let installed = installed.expect("these tests need MariaDB: install `mariadb-server`");
        assert!(installed.success(), "{}", log(&folder));

        let free = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = free.local_addr().unwrap().port();
        drop(free);
        let mut database = Database {
            server: launch(&folder, port),
            folder,
            port,
        };
        database.wait_until_ready();
        database
    }

    /// The value for `DBConnection`.
    pub fn url(&self) -> String {
        format!("jdbc:mysql://localhost:{}/hangman?useSSL=false", self.port)
    }

    /// Opens a connection for the test itself.
    pub fn connect(&self) -> mysql::Result<Conn> {
        let opts = OptsBuilder::new().ip_or_hostname(Some("127.0.0.1"));
        let opts = opts.tcp_port(self.port).prefer_socket(false);
        let opts = opts.read_timeout(Some(Duration::from_secs(30)));
        Conn::new(
            opts.user(Some(USER))
                .pass(Some(USER))
                .db_name(Some("hangman")),
        )
    }

    /// Runs one or more statements, and fails if any of them does.
    pub fn execute(&self, script: &str) {
        let mut conn = self.connect().unwrap();
        let mut results = conn.query_iter(script).unwrap();
        while let Some(rows) = results.iter() {
            rows.for_each(|row| drop(row.unwrap()));
        }
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }

    /// Starts the killed server again, on the same port and data.
    pub fn restart(&mut self) {
        self.server = launch(&self.folder, self.port);
        self.wait_until_ready();
    }

    /// Waits until the server accepts a connection.
    fn wait_until_ready(&mut self) {
        let start = Instant::now();
        while self.connect().is_err() {
            let running = self.server.try_wait().unwrap().is_none();
            let in_time = start.elapsed() < Duration::from_secs(120);
            assert!(running && in_time, "{}", log(&self.folder));
            thread::sleep(Duration::from_millis(50));
        }
    }
}

/// A database as its installer leaves it. Only `administrator` can log in to it.
impl Database {
    /// Starts a default install: with name resolution and any anonymous users, and nothing of ours.
    pub fn default_install() -> Database {
        let folder = TempDir::new().unwrap();
        let (mut installer, mut server);
        if let Ok(mysqld) = env::var("TEST_MYSQLD") {
            installer = command(&mysqld, &folder);
            installer.arg("--initialize-insecure");
            server = command(&mysqld, &folder);
        } else {
            installer = command("mariadb-install-db", &folder);
            installer.arg(format!("--auth-root-socket-user={}", login_name()));
            server = command("mariadbd", &folder);
        }
        assert!(installer.status().unwrap().success(), "{}", log(&folder));

        let free_address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
        let port = free_address.unwrap().port();
        server.args(["--bind-address=127.0.0.1", "--loose-mysqlx=OFF"]);
        server.arg(format!("--port={port}"));
        server.arg(format!("--socket={}/s.sock", folder.path().display()));
        let database = Database {
            server: server.spawn().unwrap(),
            folder,
            port,
        };
        let start = Instant::now();
        let mut probe = database.administrator();
        probe.arg("--execute=SELECT 1");
        while !probe.output().unwrap().status.success() {
            let in_time = start.elapsed() < Duration::from_secs(120);
            assert!(in_time, "{}", log(&database.folder));
            thread::sleep(Duration::from_millis(50));
        }
        database
    }

    /// The real command-line client, logged in with all rights through this server's own socket.
    /// MariaDB gives those rights to whoever installed it, so no `sudo` is needed.
    pub fn administrator(&self) -> Command {
        let (program, user) = match env::var("TEST_MYSQLD") {
            Ok(mysqld) => match Path::new(&mysqld).with_file_name("mysql") {
                beside_server if beside_server.exists() => (beside_server, "root".to_string()),
                _ => ("mysql".into(), "root".to_string()),
            },
            Err(_) => ("mariadb".into(), login_name()),
        };
        let mut client = Command::new(program);
        client.args(["--no-defaults", "--protocol=socket", "--host=localhost"]);
        client.arg(format!("--socket={}/s.sock", self.folder.path().display()));
        client.arg(format!("--user={user}"));
        client
    }

    /// The port that the server listens on.
    pub fn port(&self) -> u16 {
        self.port
    }
}

/// Whether the tests run on MySQL, and not on MariaDB.
pub fn is_mysql() -> bool {
    env::var("TEST_MYSQLD").is_ok()
}

/// The name of the system's user who runs the tests.
fn login_name() -> String {
    let output = Command::new("id").arg("-un").output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_string()
}

impl Drop for Database {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts the database server.
fn launch(folder: &TempDir, port: u16) -> Child {
    let program = env::var("TEST_MYSQLD").unwrap_or("mariadbd".to_string());
    let path = folder.path().display();
    let mut server = command(&program, folder);
    server.args(["--bind-address=127.0.0.1", "--skip-name-resolve"]);
    server
        .arg("--loose-mysqlx=OFF")
        .arg(format!("--port={port}"));
    server.arg(format!("--socket={path}/s.sock"));
    server.arg(format!("--init-file={path}/init.sql"));
    server.spawn().unwrap()
}

/// A database program that uses this folder alone, and logs to it.
fn command(program: &str, folder: &TempDir) -> Command {
    let path = folder.path().display();
    let log = File::create(folder.path().join("log")).unwrap();
    let mut command = Command::new(program);
    // Debian keeps the server in a folder that only root has on its path.
    command.env("PATH", env::var("PATH").unwrap() + ":/usr/sbin");
    command.args(["--no-defaults", &format!("--datadir={path}/data")]);
    // Servers that share a folder for temporary tables delete each other's.
    command.env("TMPDIR", folder.path());
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&log.metadata().unwrap()) == 0 {
        command.arg("--user=root");
    }
    command.stdout(log.try_clone().unwrap()).stderr(log);
    command
}

/// What the database programs have printed.
fn log(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("log")).unwrap()
}
