using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Typed = Warfog.Protocol;

namespace Warfog.Tests
{
    /// <summary>The types of `warfog schema csharp`.</summary>
    internal static class GeneratedTests
    {
        public static void ViewsAndEventsOfBotsAtWarLoseNothing()
        {
            var kinds = new HashSet<string>();
            foreach (var name in new[] { "two-fords", "four-winds" })
            {
                using (var game = WarfogGame.Start(File.ReadAllText(Path.Combine(Path.GetDirectoryName(Fixture.ScenarioPath), $"../../scenarios/{name}.json"))))
                {
                    game.Send("host", new Typed.GameSetBotRequest { Player = "amber", Bot = "hard" });
                    for (var turn = 0; turn < 12; turn++)
                    {
                        if (name == "two-fords") game.AdvanceTo(turn * 20000);
                        else game.Send("host", new Typed.GameEndTurnRequest());
                        foreach (var reader in new[] { "amber", "host" })
                        {
                            var view = game.Send(reader, new Typed.GameViewRequest());
                            Expect.Equal(Plain(game.Send(reader, Requests.Query("game.view"))), Plain(view.ToJson()));
                        }
                    }
                    foreach (var raised in new[] { "amber", "host" }.SelectMany(reader => game.Send(reader, new Typed.GameEventsRequest())))
                    {
                        Expect.True(raised.GetType() != typeof(Typed.GameEvent), $"{raised.Kind} has a class");
                        kinds.Add(raised.Kind);
                    }
                }
            }
            Expect.True(kinds.Count > 20, $"{kinds.Count} kinds of event are over 20");
        }

        public static void AChoiceOfObjectsAPointAndAnEnumReachTheServer()
        {
            using (var server = new Server())
            using (var red = server.Join("red"))
            {
                var order = new Typed.WorldMarchRequest { From = "kiev", To = new Typed.MapPoint(9500, -500), Purpose = Typed.Purpose.Scout, Troops = { ["spearman"] = 5 } };
                var plan = red.SendAsync(order).Result;
                var started = red.SendAsync(new Typed.GameEventsRequest()).Result.OfType<Typed.WorldMarchStartedEvent>().Single();
                Expect.Equal($"{plan.March} Scout 5", $"{started.March} {started.Purpose} {started.Soldiers}");

                red.SendAsync(new Typed.DiplomacyProposeRequest { To = "blue", Give = { new Typed.Clause { Kind = Typed.ClauseKind.Map } } }).Wait();
                Expect.Equal(Typed.ClauseKind.Map, red.SendAsync(new Typed.DiplomacyOffersRequest()).Result.Single().Terms.Give.Single().Kind);

                Expect.Refused("bad_request", "accept", () => red.SendAsync(new Typed.DiplomacyAnswerRequest { From = "blue" }).Wait());
                Expect.Throws<ArgumentNullException>(() => red.SendAsync((Typed.WorldMarchRequest)null).Wait());
            }
        }

        public static void RulesAreReadAndChangedByName()
        {
            using (var game = Fixture.Start())
            {
                game.Send("host", new Typed.GameSetRulesRequest { Rules = new Typed.RulesPatch { Intelligence = new Typed.RulesPatchIntelligence { TowerRadius = 9 } } });
                var rules = game.Send("host", new Typed.GameRulesRequest());
                Expect.True(rules.Intelligence.TowerRadius == 9 && rules.World.Troops["archer"].Attack > 0, "the rules are typed");
            }
        }

        public static void WhatALaterEngineAddsIsPassedOver()
        {
            var later = Typed.GameEvent.FromJson(Json.Parse("{\"seq\": 3, \"time_ms\": 5, \"kind\": \"magic.cast\"}"));
            Expect.Equal("3 magic.cast", $"{later.Seq} {later.Kind}");
            var site = Typed.Landmark.FromJson(Json.Parse("{\"id\": \"a\", \"kind\": \"portal\", \"at\": [1, 2], \"mana\": 7}"));
            Expect.Equal("Unrecognized [1,2]", $"{site.Kind} {site.At}");
        }

        public static void ASixthModuleHasItsTypesInANamespaceOfItsOwn()
        {
            Expect.Equal("{\"do\":\"weather.set_sky\",\"sky\":\"rain\"}", new Weather.Protocol.WeatherSetSkyRequest { Sky = Weather.Protocol.Sky.Rain }.ToRequest().ToString());
            var raised = Json.Parse("{\"seq\": 1, \"time_ms\": 0, \"kind\": \"weather.sky_changed\", \"sky\": \"fog\", \"sight_percent\": 40}");
            Expect.Equal(40L, ((Weather.Protocol.WeatherSkyChangedEvent)Weather.Protocol.GameEvent.FromJson(raised)).SightPercent);
        }

        /// <summary>Without the nulls and the empty collections, which may be left out.</summary>
        private static string Plain(Json json)
        {
            var text = json.ToString();
            if (text[0] == '[') return $"[{string.Join(",", json.AsArray().Select(Plain))}]";
            if (text[0] != '{') return text;
            var members = json.AsObject().Select(member => $"{member.Key}:{Plain(member.Value)}");
            return $"{{{string.Join(",", members.Where(member => !new[] { ":null", ":[]", ":{}" }.Any(member.EndsWith)))}}}";
        }
    }
}
