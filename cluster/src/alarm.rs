//! Why a run ends early, as one host tells it to the others.

use std::sync::OnceLock;

use outplay::internal::{error, is_broken_contract, place_and_cause};
use outplay::{Error, ErrorKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    kind: Kind,
    cause: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Kind {
    Lost,
    Limit,
    Cancelled,
    /// The rules have broken their contract, which spoils the work of all hosts.
    BrokenRules,
}

impl Failure {
    pub fn lost(cause: String) -> Self {
        Self {
            kind: Kind::Lost,
            cause,
        }
    }

    /// The `error` of the host with this `name`.
    pub fn of(name: &str, error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Limit => Kind::Limit,
            ErrorKind::Cancelled => Kind::Cancelled,
            _ if is_broken_contract(error) => Kind::BrokenRules,
            _ => Kind::Lost,
        };
        Self {
            kind,
            cause: format!("{name} has stopped: {}", place_and_cause(error)),
        }
    }

    pub fn error(&self) -> Error {
        let kind = match self.kind {
            Kind::Lost => ErrorKind::Io,
            Kind::Limit => ErrorKind::Limit,
            Kind::Cancelled => ErrorKind::Cancelled,
            Kind::BrokenRules => ErrorKind::Rules,
        };
        error(kind, &self.cause)
    }
}

/// The first failure that this host has heard of.
#[derive(Default)]
pub struct Alarm(OnceLock<Failure>);

impl Alarm {
    pub fn raise(&self, failure: Failure) {
        let _ = self.0.set(failure);
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.0.get()
    }
}
