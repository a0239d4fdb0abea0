/** @type {typeof import('../en/ending.js').ending} */
export const ending = {
  'ending.won': 'Победа',
  'ending.lost': 'Поражение',
  'ending.conquest': 'У соперников не осталось владений.',
  'ending.culture': 'Культурная победа: {player}.',
  'ending.eliminated': 'Вы потеряли последнее владение.',
  'ending.go_on': 'Осмотреться',
};
