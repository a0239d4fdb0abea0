/** The built-in scenarios' names in Russian. @type {Record<string, string>} */
export const names = {
  Amber: 'Янтарные',
  Blue: 'Синие',
  Kiev: 'Киев',
  Lyubech: 'Любеч',
  Rzhev: 'Ржев',
  Tver: 'Тверь',
  Pinsk: 'Пинск',
  Murom: 'Муром',
  Eyrie: 'Орлиное гнездо',
  'Ford Tower': 'Башня у брода',
  'Wolf Den': 'Волчье логово',
  'Old Mine': 'Старый рудник',
  'Ford Guard': 'Стража брода',
  'Pinsk Guard': 'Пинская стража',
  'Tver Pickets': 'Тверской дозор',
};
