using System.Collections.Generic;

namespace Warfog
{
    /// <summary>The time, the turn, and who must act.</summary>
    public sealed class Clock
    {
        internal Clock(Json json)
        {
            TimeMs = json["time_ms"].AsInt64();
            Turn = json["turn"].AsInt64();
            Active = json["active"].AsString();
        }

        /// <summary>The present.</summary>
        public long TimeMs { get; }

        /// <summary>The turn, from 1.</summary>
        public long Turn { get; }

        /// <summary>Who must act in turns pacing, else null.</summary>
        public string Active { get; }
    }

    /// <summary>A march that has been ordered.</summary>
    public sealed class MarchPlan
    {
        internal MarchPlan(Json json)
        {
            March = json["march"].AsString();
            ArrivesMs = json["arrives_ms"].AsInt64();
        }

        /// <summary>Its id, which is also its army's.</summary>
        public string March { get; }

        /// <summary>When it reaches its target.</summary>
        public long ArrivesMs { get; }
    }

    /// <summary>A march as its owner knows it.</summary>
    public sealed class MarchView
    {
        internal MarchView(Json json)
        {
            March = json["march"].AsString();
            Owner = json["owner"].AsString();
            Purpose = (Purpose)json["purpose"].IndexIn(Wire.Purposes);
            State = (MarchState)json["state"].IndexIn(Wire.MarchStates);
            At = new MapPoint(json["at"]);
            To = new MapPoint(json["to"]);
            Way = json["way"].Each(item => new Waypoint(new MapPoint(item["at"]), item["time_ms"].AsInt64()));
            UntilMs = json["until_ms"].AsInt64();
            Home = json["home"].AsString();
            Target = json["target"].AsString();
            Soldiers = json["soldiers"].AsInt64();
            Troops = json["troops"].Counts();
            Hero = json["hero"].AsBoolean();
            Cargo = json["cargo"].Counts();
        }

        /// <summary>Its id.</summary>
        public string March { get; }

        /// <summary>Its owner.</summary>
        public string Owner { get; }

        /// <summary>What it is for.</summary>
        public Purpose Purpose { get; }

        /// <summary>What it is doing.</summary>
        public MarchState State { get; }

        /// <summary>Where it is.</summary>
        public MapPoint At { get; }

        /// <summary>Where its way ends.</summary>
        public MapPoint To { get; }

        /// <summary>The rest of its way, for drawing it between two requests.</summary>
        public IReadOnlyList<Waypoint> Way { get; }

        /// <summary>When it arrives, ends its hold or will be full.</summary>
        public long UntilMs { get; }

        /// <summary>The site that it returns to.</summary>
        public string Home { get; }

        /// <summary>The site that it was sent to, or null for a point.</summary>
        public string Target { get; }

        /// <summary>Its head count.</summary>
        public long Soldiers { get; }

        /// <summary>Soldiers by type.</summary>
        public IReadOnlyDictionary<string, long> Troops { get; }

        /// <summary>Whether the hero is with it.</summary>
        public bool Hero { get; }

        /// <summary>What it carries.</summary>
        public IReadOnlyDictionary<string, long> Cargo { get; }
    }

    /// <summary>All that a game shows one player: enough to reconnect.</summary>
    public sealed class GameView
    {
        internal GameView(Json json)
        {
            Clock = new Clock(json["game"]);
            LastSeq = json["game"]["last_seq"].AsInt64();
            Intelligence = json["intelligence"].IsNull ? null : new IntelligenceView(json["intelligence"]);
            Marches = json["world"].IsNull ? null : json["world"]["marches"].Each(item => new MarchView(item));
            Json = json;
        }

        /// <summary>The time and the turn.</summary>
        public Clock Clock { get; }

        /// <summary>The number of the player's newest event, from which to read on.</summary>
        public long LastSeq { get; }

        /// <summary>Intelligence's part, or null in a game without it.</summary>
        public IntelligenceView Intelligence { get; }

        /// <summary>The player's marches, or null in a game without World.</summary>
        public IReadOnlyList<MarchView> Marches { get; }

        /// <summary>The whole view, with each module's part under its id.</summary>
        public Json Json { get; }
    }
}
