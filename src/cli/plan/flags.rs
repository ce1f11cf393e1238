//! The operator's settings that the command line names.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use serde_json::{Map, Value};

use crate::model::Settings;

/// One that is given counts even if its value is the default, since the operator may run with another.
pub struct Flags(Map<String, Value>);

impl Flags {
    pub fn over(&self, recorded: &Map<String, Value>) -> Settings {
        Settings::default().with(recorded).with(&self.0)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = matches.ids().filter(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine));
        let given: Vec<_> = given.map(|id| id.as_str().replace('_', "")).collect();
        let mut settings = Settings::from_arg_matches(matches)?.by_name();
        settings.retain(|name, _| given.contains(&name.to_lowercase()));
        Ok(Self(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        Settings::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Settings::augment_args_for_update(command)
    }
}
