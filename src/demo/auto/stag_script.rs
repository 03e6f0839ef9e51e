//! What the players type in each STAG scene, and what the server must reply.

pub const ANN: &str = "Ann";
const BOB: &str = "Bob";

/// The script of one scene.
pub struct ScriptedScene {
    pub criterion: &'static str,
    pub explanation: &'static str,
    /// Commands that Ann sends first, and that are not shown.
    pub preparation: &'static [&'static str],
    pub commands: &'static [Command],
}

/// A command that is shown.
pub struct Command {
    pub player: &'static str,
    pub text: &'static str,
    /// A phrase that must be in the reply. It is highlighted.
    pub expected: &'static str,
}

/// A short way to write a `Command`.
const fn command(player: &'static str, text: &'static str, expected: &'static str) -> Command {
    Command {
        player,
        text,
        expected,
    }
}

/// The scenes in order. They are one game, so each starts where the last one ended.
pub const SCRIPT: [ScriptedScene; 7] = [
    ScriptedScene {
        criterion: "Built-in commands",
        explanation: "Every world has look, get, inv, drop and goto. Ann starts on the jetty.",
        preparation: &[],
        commands: &[
            command(ANN, "look", "A long coil of rope"),
            command(ANN, "get rope", "You pick up the rope"),
            command(ANN, "inv", "You have: rope"),
        ],
    },
    ScriptedScene {
        criterion: "Game actions",
        explanation: "Ann has fetched a spade. An action from the XML file consumes and produces.",
        preparation: &[
            "goto square",
            "goto smithy",
            "get spade",
            "get bucket",
            "goto square",
            "goto jetty",
        ],
        commands: &[
            command(ANN, "goto beach", "mound:"),
            command(ANN, "dig mound with spade", "Your spade rings"),
            command(ANN, "get shards", "You pick up the shards"),
        ],
    },
    ScriptedScene {
        criterion: "Case, decoration, word order and partial commands",
        explanation: "Back on the jetty. Capitals, extra words and the order make no difference.",
        preparation: &["goto jetty"],
        commands: &[
            command(ANN, "the NOTICE, please read", "KEEPER MISSING"),
            command(
                ANN,
                "Could I TALK to that nice Fisherman?",
                "You can have my oars",
            ),
        ],
    },
    ScriptedScene {
        criterion: "Case, decoration, word order and partial commands",
        explanation: "This action needs the well, the rope and the bucket. Naming one is enough.",
        preparation: &[],
        commands: &[
            command(ANN, "goto square", "well:"),
            command(ANN, "lower bucket", "there is a coin"),
            command(ANN, "get coin", "You pick up the coin"),
        ],
    },
    ScriptedScene {
        criterion: "Extraneous entities, ambiguous and composite commands",
        explanation: "One name too many, two commands in one, and no subject: each is refused.",
        preparation: &[],
        commands: &[
            command(ANN, "drop coin in well", "one name at a time"),
            command(ANN, "drop coin and goto jetty", "more than one thing"),
            command(ANN, "hit", "needs the name of something"),
            command(ANN, "inv", "You have:"),
        ],
    },
    ScriptedScene {
        criterion: "Multiple players",
        explanation: "Bob joins from a second client. He sees Ann, and they share one world.",
        preparation: &["goto jetty"],
        commands: &[
            command(BOB, "look", "Also here: Ann"),
            command(ANN, "drop coin", "You drop the coin"),
            command(BOB, "get coin", "You pick up the coin"),
            command(BOB, "inv", "You have: coin"),
        ],
    },
    ScriptedScene {
        criterion: "Health",
        explanation: "On the beach, each poke costs Ann one of her three points. At zero she dies.",
        preparation: &["goto beach"],
        commands: &[
            command(ANN, "poke crab", "lose a point"),
            command(ANN, "health", "Your health is 2"),
            command(ANN, "poke crab", "lose a point"),
            command(ANN, "poke crab", "You died"),
            command(ANN, "inv", "You have no items"),
        ],
    },
];
