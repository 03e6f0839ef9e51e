//! Reads the marker's command line.

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use classroom_games::common::args::Args;
use classroom_games::common::stop::Stop;
use classroom_games::stag::wire::DEFAULT_PORT;

use super::error::MarkerError;
use super::java::{self, JavaServer};
use super::launch::{Launcher, check_port_is_free};
use super::placeholders::{PORT, SUBMISSION};
use super::quoting::{Detail, printable};
use super::report::{self, ScenarioResult};
use super::scenario::Scenario;
use super::server_under_test::Timeouts;
use super::{run, unzip};

pub const HELP: &str = "\
Marks STAG servers, with a new game for each scenario.

Usage: stag mark --java DIR                  One Java submission, as handed in
       stag mark --launch 'COMMAND'          One server, in any language
       stag mark --class DIR --out DIR       Each folder or .zip in DIR: as Java,
                                             or by --launch with {submission}
A submission or a class may be a .zip file, or a folder that holds one.

  --launch 'COMMAND'   A shell command. {entities}, {actions}, {port} and
                       {submission} are filled in. On Windows, one program
                       and its arguments, with no shell
  --port N             For a server with a fixed port [8888, without {port}]
  --jar FILE           A library for Java submissions; may be repeated
  --student NAME       With --class, mark only this one again; may be repeated
  --jobs N             Submissions to mark at once [one for each core]
  --scenarios DIR      Run the .txt files in this folder instead of ours
  --only LIST          Run these: numbers or words, as in 3.2,health
  --hidden             Keep the world out of the feedback
  --json FILE          Write one submission's results for Gradescope too
  --start-seconds N    Time for a server to start [30]; ten times this to unzip
  --timeout-seconds N  Time for each reply [5]
  --help, --version

Exits with 0 if every scenario passed, 1 if any failed, and 2 if it could not
run. With --class, 1 means that some submission could not be marked.";

const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(30);
const DEFAULT_REPLY_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_JOBS: usize = 256;

/// How to run a submission.
pub enum Method {
    Java {
        jars: Vec<PathBuf>,
    },
    Launch {
        command: String,
        /// The port that the server always uses, if it cannot be told one.
        fixed_port: Option<u16>,
    },
}

/// What to mark.
pub enum Target {
    /// With `--launch` there is no folder, so it is empty.
    One {
        folder: PathBuf,
        json_file: Option<PathBuf>,
    },
    Class {
        folder: PathBuf,
        out: PathBuf,
        jobs: usize,
    },
}

/// Everything on the command line.
pub struct Options {
    pub target: Target,
    pub method: Method,
    pub timeouts: Timeouts,
    pub scenarios: Option<PathBuf>,
    pub only: Vec<String>,
    /// The rows of a class to mark again. It is empty for all of them.
    pub students: Vec<String>,
    pub detail: Detail,
}

impl Options {
    /// Reads all the arguments.
    pub fn read(mut args: Args) -> Result<Options, Stop> {
        let method = read_method(&mut args)?;
        let target = read_target(&mut args, &method)?;
        let start = args.seconds("--start-seconds")?;
        let reply = args.seconds("--timeout-seconds")?;
        let options = Options {
            target,
            method,
            timeouts: Timeouts {
                start: start.unwrap_or(DEFAULT_START_TIMEOUT),
                reply: reply.unwrap_or(DEFAULT_REPLY_TIMEOUT),
            },
            scenarios: args.value("--scenarios", "a folder")?,
            only: args.repeated("--only", "numbers or words", |list| Some(list.to_string()))?,
            students: args.repeated("--student", "a name", |name| Some(name.to_string()))?,
            detail: if args.flag("--hidden") {
                Detail::Hidden
            } else {
                Detail::Full
            },
        };
        args.finish()?;
        if matches!(options.target, Target::One { .. }) && !options.students.is_empty() {
            return usage("--student goes with --class");
        }
        Ok(options)
    }

    /// Checks for what every submission will need.
    pub fn check_tools(&self) -> Result<(), MarkerError> {
        match &self.method {
            Method::Java { jars } => java::check_tools(jars),
            Method::Launch { fixed_port, .. } => fixed_port.map_or(Ok(()), check_port_is_free),
        }
    }

    /// The time to unpack one archive.
    pub fn unzip_limit(&self) -> Duration {
        self.timeouts.start * 10
    }

    /// Plays the scenarios on the submission at a path. Adds to `remarks` what the teacher should check.
    pub fn mark<'a>(
        &self,
        submission: &Path,
        scenarios: &'a [Scenario],
        remarks: &mut Vec<String>,
        on_progress: impl FnMut(&[ScenarioResult]),
    ) -> Result<Vec<ScenarioResult<'a>>, MarkerError> {
        let is_java = matches!(self.method, Method::Java { .. });
        let opened = unzip::open_submission(submission, is_java, self.unzip_limit(), remarks)?;
        let (folder, give_up_after) = (&opened.path, self.timeouts.start);
        let results = match &self.method {
            Method::Java { jars } => {
                let mut server = JavaServer::compile(folder, jars, self.timeouts, remarks)?;
                run::run_scenarios(scenarios, &mut server, give_up_after, on_progress)?
            }
            Method::Launch {
                command,
                fixed_port,
            } => {
                // We do not know what such a server needs, so we cannot remove what it saves.
                let before = java::snapshot(folder);
                let mut server = Launcher::new(command, folder, *fixed_port, self.timeouts);
                let results =
                    run::run_scenarios(scenarios, &mut server, give_up_after, on_progress)?;
                let after = java::snapshot(folder);
                if let Some((file, _)) = after
                    .difference(&before)
                    .find(|(file, _)| file.file_name().is_some())
                {
                    remarks.push(format!(
                        "It saved {}, which later scenarios could see.",
                        printable(file)
                    ));
                }
                results
            }
        };
        remarks.extend(report::why_nothing_works(&results));
        Ok(results)
    }

    /// How a student would mark their own work in the same way. It has none of the teacher's paths.
    pub fn command_outline(&self) -> String {
        let method = match self.method {
            Method::Java { .. } => "--java DIR",
            Method::Launch { .. } => "--launch 'COMMAND'",
        };
        match self.scenarios {
            Some(_) => format!("stag mark {method} --scenarios DIR"),
            None => format!("stag mark {method}"),
        }
    }
}

/// Takes `--launch`, `--port` and `--jar`.
fn read_method(args: &mut Args) -> Result<Method, Stop> {
    let command: Option<String> = args.value("--launch", "a command")?;
    let port: Option<NonZeroU16> = args.value("--port", "a number from 1 to 65535")?;
    let jars = args.repeated("--jar", "a file's name", |name| Some(PathBuf::from(name)))?;
    match command {
        Some(_) if !jars.is_empty() => usage("--jar does not go with --launch"),
        Some(command) => Ok(Method::Launch {
            fixed_port: match port {
                Some(port) => Some(port.get()),
                None if command.contains(PORT) => None,
                None => Some(DEFAULT_PORT),
            },
            command,
        }),
        None if port.is_some() => usage("--port goes with --launch"),
        None => Ok(Method::Java { jars }),
    }
}

/// Takes `--java` and `--json`, or `--class`, `--out` and `--jobs`.
fn read_target(args: &mut Args, method: &Method) -> Result<Target, Stop> {
    let java: Option<PathBuf> = args.value("--java", "a submission's folder")?;
    let json_file = args.value("--json", "a file's name")?;
    let class = args.value("--class", "a folder of submissions")?;
    let out = args.value("--out", "a folder for the results")?;
    let in_range = |text: &str| text.parse().ok().filter(|n| (1..=MAX_JOBS).contains(n));
    let jobs = args.parsed("--jobs", "a number from 1 to 256", in_range)?;

    let Some(folder) = class else {
        if out.is_some() || jobs.is_some() {
            return usage("--out and --jobs go with --class");
        }
        return match (java, method) {
            (Some(folder), Method::Java { .. }) => Ok(Target::One { folder, json_file }),
            (None, Method::Launch { .. }) => Ok(Target::One {
                folder: PathBuf::new(),
                json_file,
            }),
            _ => usage(
                "say what to mark, with one of --java DIR, --launch 'COMMAND' and --class DIR",
            ),
        };
    };
    if java.is_some() || json_file.is_some() {
        return usage("--java and --json are for one submission, and do not go with --class");
    }
    let Some(out) = out else {
        return usage("--class needs --out DIR, for the results");
    };
    let jobs = match method {
        Method::Launch { command, .. } if !command.contains(SUBMISSION) => {
            return usage("with --class, the launch command needs {submission}");
        }
        // Only one server at a time can have a fixed port.
        Method::Launch {
            fixed_port: Some(_),
            ..
        } => 1,
        _ => jobs.unwrap_or(thread::available_parallelism().map_or(1, NonZeroUsize::get)),
    };
    Ok(Target::Class { folder, out, jobs })
}

/// The error for a mistake on the command line.
fn usage<T>(mistake: &str) -> Result<T, Stop> {
    Err(Stop::Usage(mistake.to_string()))
}
