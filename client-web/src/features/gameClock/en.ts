/** The English sentences for the game clock. */

export const en = {
  "field.minutes": "Minutes",
  "clock.title": "Time in the game",
  "clock.time": "Day {day}, {hour}:{minute}",
  "clock.advance": "Let time pass",
  "clock.other": "Another length…",
  "clock.victims": "{names} would not come through it. This is what would happen:",
  "clock.anyway": "Let it pass anyway",
  "clock.unit": "Unit",
  "clock.minute": "Minutes",
  "clock.hour": "Hours",
  "clock.day": "Days",
  "clock.week": "Weeks",
  "clock.month": "Months of 30 days",
};
