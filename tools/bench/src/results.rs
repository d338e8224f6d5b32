//! The times of one system.

use crate::contestant::Row;

pub struct Results {
    pub system: &'static str,
    /// The function that the rivals compute.
    pub against: &'static str,
    pub curvet: Times,
    pub rivals: Vec<Times>,
}

pub struct Times {
    pub name: &'static str,
    /// The library's name and version.
    pub release: String,
    pub micros: Vec<(Row, f64)>,
}

impl Times {
    pub fn of(&self, row: Row) -> Option<f64> {
        self.micros.iter().find(|(timed, _)| *timed == row).map(|(_, micros)| *micros)
    }
}

impl Results {
    pub fn title(&self) -> String {
        if self.against == self.system {
            self.system.into()
        } else {
            format!("{}, against {}", self.system, self.against)
        }
    }

    /// The quickest way to do the row's job without curvet: by the same call, or by plain ones.
    pub fn best_rival(&self, row: Row) -> Option<(&str, f64)> {
        let ways = self.rivals.iter().flat_map(|rival| [(rival, row), (rival, row.plain())]);
        ways.filter_map(|(rival, row)| Some((rival.name, rival.of(row)?))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// To three figures, or to a whole microsecond.
pub fn figure(micros: f64) -> String {
    format!("{micros:.*}", usize::from(micros < 100.0) + usize::from(micros < 10.0))
}
