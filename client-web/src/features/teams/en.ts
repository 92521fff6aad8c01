/** The English sentences for teams. */

export const en = {
  "team.title": "Teams and loans",
  "team.new": "New team",
  "team.about":
    "A team shares its sheets, its secret orders and its /t chat. You can lend an absent player’s characters to another.",
  "team.of": "Team of {name}",
  "team.lend": "Who stands in for {name}",
  "team.nobody": "Nobody",
  "team.ofOwner": "Its player’s",
  "team.ofGm": "The GM’s",
  "team.lentTo": "played by {name}",
};
