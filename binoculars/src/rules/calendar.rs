//! Game time as a calendar date.

use chrono::{Datelike, NaiveDateTime, TimeDelta};
use warfog_core::Millis;

/// The Gregorian calendar repeats after 400 years, which are this many minutes.
const CYCLE_MINUTES: u64 = 146_097 * 24 * 60;

pub(crate) struct Calendar {
    epoch: NaiveDateTime,
}

impl Calendar {
    pub fn starting(epoch: &str) -> Result<Self, String> {
        let spaced = epoch.replacen('T', " ", 1);
        let formats = ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:00"];
        match formats.iter().find_map(|it| NaiveDateTime::parse_from_str(&spaced, it).ok()) {
            Some(epoch) if (0..=9999).contains(&epoch.year()) => Ok(Self { epoch }),
            _ => Err(format!("{epoch:?} is not a date and time such as \"1943-09-12 00:00\"")),
        }
    }

    /// The date and time as `YYYY-MM-DD HH:MM`, rounded down to the minute.
    pub fn date(&self, time: Millis, game_hour_ms: Millis) -> String {
        let minutes = time.get() * 60 / game_hour_ms.get().max(1);
        // The clock can run far past the last year that `chrono` knows.
        let (cycles, rest) = (minutes / CYCLE_MINUTES, minutes % CYCLE_MINUTES);
        let date = self.epoch + TimeDelta::minutes(rest as i64);
        let year = u64::from(date.year().unsigned_abs()) + 400 * cycles;
        format!("{year:04}-{}", date.format("%m-%d %H:%M"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Millis = Millis::new(300_000);

    fn date(epoch: &str, time: Millis) -> String {
        Calendar::starting(epoch).unwrap().date(time, HOUR)
    }

    #[test]
    fn five_real_minutes_are_an_hour() {
        let epoch = "1943-09-12 00:00";
        assert_eq!(date(epoch, Millis::new(4_244_999)), "1943-09-12 14:08");
        assert_eq!(date(epoch, Millis::new(4_245_000)), "1943-09-12 14:09");
        assert_eq!(date("1944-02-28 23:30", HOUR), "1944-02-29 00:30");
    }

    #[test]
    fn an_epoch_may_have_a_t_before_its_time() {
        assert_eq!(date("1943-09-12T06:30", HOUR), "1943-09-12 07:30");
        // As TOML writes a date and time.
        assert_eq!(date("1943-09-12T06:30:00", HOUR), "1943-09-12 07:30");
        for wrong in ["1943-09-12TT06:30", "1943-09-12T06:30:15", "1943-09-12T06:30:00Z"] {
            assert!(Calendar::starting(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn the_calendar_lasts_as_long_as_the_clock() {
        assert_eq!(date("1943-09-12 00:00", HOUR.times(146_097 * 24 * 1000)), "401943-09-12 00:00");
        let last =
            Calendar::starting("9999-12-31 23:59").unwrap().date(Millis::MAX, Millis::new(1));
        assert!(last.starts_with("1027536424704-"), "{last}");
    }

    #[test]
    fn an_epoch_is_a_real_date() {
        for epoch in ["1943-02-29 00:00", "1943-09-12", "-0001-01-01 00:00", "+262000-01-01 00:00"]
        {
            assert!(Calendar::starting(epoch).is_err(), "{epoch}");
        }
    }
}
