//! Reads the `DBConnection` parameter. It names a file, or a database by a URL in Java's (JDBC) form.

use std::path::{Path, PathBuf};

use mysql::Opts;

const FORMS: &str = "Use file:accounts.txt or jdbc:mysql://host:3306/database.";
const NO_CLOUD_SQL: &str = "It is for Cloud SQL's Java connector, and names no real host. \
    Run the Cloud SQL Auth Proxy, and use jdbc:mysql://127.0.0.1:3306/database.";
const NO_TLS: &str = "It asks for TLS, which this server does not speak. Connect through \
    an SSH tunnel or your provider's proxy, and take the TLS parameters out.";

/// The parameters by which drivers ask for TLS, in lower case and without `-` or `_`.
const TLS_KEYS: [&str; 9] = [
    "ssl",
    "tls",
    "usessl",
    "requiressl",
    "sslmode",
    "sslca",
    "sslcert",
    "serversslcert",
    "verifyservercertificate",
];
/// The values with which those parameters allow a plain connection.
const PLAIN_VALUES: [&str; 6] = ["false", "no", "0", "disable", "disabled", "preferred"];

/// Where the accounts are.
pub enum Address {
    File(PathBuf),
    Mysql(Opts),
}

impl Address {
    /// Reads an address, or says what is wrong with it. A relative path starts at `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Address, String> {
        match text.trim_start_matches("jdbc:").split_once(':') {
            Some(("file", path)) if !path.is_empty() => Ok(Address::File(folder.join(path))),
            Some(("mysql" | "mariadb", rest)) => parse_url(rest).map(Address::Mysql),
            _ => Err(format!("It names neither a file nor a database. {FORMS}")),
        }
    }
}

/// Reads `//host:port/database?parameters`. The parameters are meant for Java's driver. We ignore
/// them, unless they ask for something that we cannot do.
fn parse_url(url: &str) -> Result<Opts, String> {
    let (location, parameters) = url.split_once('?').unwrap_or((url, ""));
    let parameters = parameters.to_lowercase().replace(['-', '_'], "");
    for parameter in parameters.split('&') {
        let (key, value) = parameter.split_once('=').unwrap_or((parameter, "true"));
        let is_connector_key = key == "cloudsqlinstance" || key == "socketfactory";
        if is_connector_key || location.starts_with("//google/") {
            return Err(NO_CLOUD_SQL.to_string());
        }
        if TLS_KEYS.contains(&key) && !PLAIN_VALUES.contains(&value) {
            return Err(NO_TLS.to_string());
        }
    }
    match Opts::from_url(&format!("mysql:{location}")) {
        Ok(opts) if opts.get_db_name().is_some() => Ok(opts),
        Ok(_) => Err(format!("It names no database. {FORMS}")),
        Err(_) => Err(format!("Its host or port cannot be read. {FORMS}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<String, String> {
        Ok(match Address::parse(text, Path::new("class"))? {
            Address::File(path) => path.display().to_string().replace('\\', "/"),
            Address::Mysql(opts) => {
                let (host, port) = (opts.get_ip_or_hostname(), opts.get_tcp_port());
                format!("{host} {port} {}", opts.get_db_name().unwrap())
            }
        })
    }

    #[test]
    fn every_form_is_read_and_jdbc_parameters_are_dropped() {
        for (text, expected) in [
            ("file:accounts.txt", "class/accounts.txt"),
            ("jdbc:mysql://db/hangman", "db 3306 hangman"),
            ("jdbc:mariadb://db:3307/h?sslMode=disable", "db 3307 h"),
            ("mysql://me:secret@[::1]/h", "[::1] 3306 h"),
            ("jdbc:mysql://db/h?useSSL=false&user=me&x=UTC", "db 3306 h"),
        ] {
            assert_eq!(parse(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn what_cannot_work_is_explained() {
        for (text, explanation) in [
            ("accounts.txt", "neither a file nor a database"),
            ("file:", "neither a file nor a database"),
            ("jdbc:postgresql://db/h", "neither a file nor a database"),
            ("jdbc:mysql://db", "names no database"),
            ("jdbc:mysql://db:port/h", "host or port"),
            ("jdbc:mysql://db/h?x=1&useSSL=true", "TLS"),
            ("jdbc:mysql://db/h?sslMode=VERIFY_CA", "TLS"),
            ("mysql://db/h?ssl-mode=REQUIRED", "TLS"),
            ("jdbc:mysql://google/h", "Cloud SQL Auth Proxy"),
            ("jdbc:mysql:///h?socketFactory=x", "Cloud SQL Auth Proxy"),
        ] {
            assert!(parse(text).unwrap_err().contains(explanation), "{text}");
        }
    }
}
