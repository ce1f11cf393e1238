//! How a CQL connection or statement fails.

use std::fmt::Debug;

const BAD_CREDENTIALS: i32 = 0x0100;
/// Unavailable, overloaded, bootstrapping, and a read that timed out.
const PASSING: [i32; 4] = [0x1000, 0x1001, 0x1002, 0x1200];
const SYNTAX: i32 = 0x2000;
const UNAUTHORIZED: i32 = 0x2100;
pub const INVALID: i32 = 0x2200;

#[derive(Clone, Debug, thiserror::Error)]
pub enum CqlError {
    #[error("{0}")]
    Io(String),
    #[error("no answer in time")]
    Timeout,
    #[error("the answer is not CQL")]
    Garbled,
    #[error("it asks for a login")]
    NeedsLogin,
    #[error("{message}")]
    Refused { code: i32, message: String },
}

impl CqlError {
    pub fn is_bad_login(&self) -> bool {
        match self {
            // A node that cannot read the roles answers with the same code.
            Self::Refused { code: BAD_CREDENTIALS, message } => {
                !message.starts_with("Unable to perform authentication")
            }
            other => matches!(other, Self::NeedsLogin),
        }
    }

    /// Whether the same statement may succeed later.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::Refused { code, .. } => PASSING.contains(code),
            other => matches!(other, Self::Io(_) | Self::Timeout),
        }
    }

    pub fn is_unauthorized(&self) -> bool {
        matches!(self, Self::Refused { code: UNAUTHORIZED, .. })
    }

    /// Such an error quotes the statement.
    pub fn is_syntax(&self) -> bool {
        matches!(self, Self::Refused { code: SYNTAX, .. })
    }
}

impl From<std::io::Error> for CqlError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}
