//! Completion of subcommands and flags, for shells and for kubectl.

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

/// kubectl's last line of a completion: whether the shell may fall back on file names.
const FILES: &str = ":0";
const NO_FILES: &str = ":4";

pub fn script(shell: Shell, mut command: Command, program: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// What kubectl expects of `kubectl_complete-cassandra`. The last of the words is the one being typed.
pub fn for_kubectl(mut root: Command, words: &[String]) -> String {
    root.build();
    let (typed, before) = words.split_last().map_or(("", words), |(last, before)| (last, before));
    let (mut command, mut open_flag) = (&root, None);
    for word in before {
        if open_flag.take().is_none() {
            open_flag = command.get_arguments().find(|it| it.get_action().takes_values() && is_named(it, word));
            command = command.find_subcommand(word).unwrap_or(command);
        }
    }
    let described = |name: &str, help: Option<_>| help.map_or(name.to_owned(), |help| format!("{name}\t{help}"));
    let values = |arg: &Arg| arg.get_possible_values().into_iter().map(|value| value.get_name().to_owned());
    let mut candidates: Vec<String> = match open_flag {
        Some(flag) => values(flag).collect(),
        None if typed.starts_with('-') => {
            let flags = command.get_arguments().filter(|flag| !flag.is_hide_set());
            flags.filter_map(|flag| Some(described(&format!("--{}", flag.get_long()?), flag.get_help()))).collect()
        }
        None => {
            let subcommands = command.get_subcommands().map(|it| described(it.get_name(), it.get_about()));
            subcommands.chain(command.get_positionals().flat_map(values)).collect()
        }
    };
    candidates.retain(|candidate| candidate.starts_with(typed));
    let takes_file = open_flag.is_some_and(|flag| flag.get_value_hint() == ValueHint::AnyPath);
    candidates.push(if takes_file { FILES } else { NO_FILES }.into());
    candidates.join("\n") + "\n"
}

fn is_named(flag: &Arg, word: &str) -> bool {
    flag.get_long().is_some_and(|long| word == format!("--{long}"))
        || flag.get_short().is_some_and(|short| word == format!("-{short}"))
}
