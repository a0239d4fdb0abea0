export const goal = {
  goal: 'Goal',
  'goal.conquest': 'Capture every place held by {rivals}',
  'goal.rivals': 'your {n} {n|rival|rivals}',
  'goal.culture': 'Be first to {n} culture in one city: {best} so far',
  'hint.read': 'Got it',
  'hint.recon': "The fog hides the enemy's garrisons. Pick one of its places and send Recon II.",
  'hint.attack': 'With a report you get a forecast. Attack when it is good, and go on from the place you take.',
  'hint.mood': 'A city is restless. The City screen shows why; more luxury or an entertainer calms it.',
  'hint.peace': 'The war is making your citizens unhappy, and a city in disorder builds nothing. Offer peace under Diplomacy.',
  'hint.build': 'Buildings bring culture. Choose one on the City screen; a library is a cheap start.',
  'hint.turn': 'Armies move and cities work when you end your turn.',
  'hint.binoculars': 'Your scout is on the battlefield. Open Binoculars and find out who faces you.',
};
