/** @type {typeof import('../en/shell.js').shell} */
export const shell = {
  'language.other': 'English',
  'top.turn': 'Ход {n}',
  'top.paused': 'Пауза',
  'top.spectator': 'Зритель',
  'top.waiting': 'Ждём: {player}',
  'top.end_turn': 'Конец хода',
  'top.sign_out': 'Выйти',
  'top.reconnecting': 'Связь потеряна. Переподключение…',
  'screen.map': 'Карта',
  'screen.armies': 'Армии',
  'screen.reports': 'Донесения',
  'screen.city': 'Город',
  'screen.diplomacy': 'Дипломатия',
  'screen.field': 'Бинокль',
  'screen.log': 'Журнал',
  'screen.host': 'Ведущий',
};
