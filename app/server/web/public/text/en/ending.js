export const ending = {
  'ending.won': 'Victory',
  'ending.lost': 'Defeat',
  'ending.conquest': 'No rival holds a place any more.',
  'ending.culture': '{player} wins by culture.',
  'ending.eliminated': 'You have lost your last place.',
  'ending.go_on': 'Look around',
};
