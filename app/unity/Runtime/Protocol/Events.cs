namespace Warfog
{
    /// <summary>An event in a player's inbox.</summary>
    public class GameEvent
    {
        internal GameEvent(Json json)
        {
            Seq = json["seq"].AsInt64();
            TimeMs = json["time_ms"].AsInt64();
            Kind = json["kind"].AsString();
            Json = json;
        }

        /// <summary>Its number in that inbox, from 1 and without gaps.</summary>
        public long Seq { get; }

        /// <summary>When it happened.</summary>
        public long TimeMs { get; }

        /// <summary>Its kind, such as "world.march_started".</summary>
        public string Kind { get; }

        /// <summary>The whole event, with the fields of its kind.</summary>
        public Json Json { get; }
    }

    /// <summary>A foreign army has come into sight.</summary>
    public sealed class ArmySpotted : GameEvent
    {
        internal ArmySpotted(Json json) : base(json)
        {
            EventId = json["event_id"].AsString();
            Army = json["army"].AsString();
            At = new MapPoint(json["at"]);
            Size = new Estimate(json);
        }

        /// <summary>The observation, which its events and its contact share.</summary>
        public string EventId { get; }

        /// <summary>The army's id.</summary>
        public string Army { get; }

        /// <summary>Where it is.</summary>
        public MapPoint At { get; }

        /// <summary>A window that holds its head count.</summary>
        public Estimate Size { get; }
    }

    /// <summary>The owner of an army in sight has been made out.</summary>
    public sealed class ArmyIdentified : GameEvent
    {
        internal ArmyIdentified(Json json) : base(json)
        {
            EventId = json["event_id"].AsString();
            Army = json["army"].AsString();
            Owner = json["owner"].AsString();
        }

        /// <summary>The observation, which its events and its contact share.</summary>
        public string EventId { get; }

        /// <summary>The army's id.</summary>
        public string Army { get; }

        /// <summary>Whose it is.</summary>
        public string Owner { get; }
    }

    /// <summary>An army is no longer in sight.</summary>
    public sealed class ArmyLostContact : GameEvent
    {
        internal ArmyLostContact(Json json) : base(json)
        {
            EventId = json["event_id"].AsString();
            Army = json["army"].AsString();
            At = new MapPoint(json["at"]);
            Vanished = !json["vanished"].IsNull && json["vanished"].AsBoolean();
        }

        /// <summary>The observation, which its events and its contact share.</summary>
        public string EventId { get; }

        /// <summary>The army's id.</summary>
        public string Army { get; }

        /// <summary>Where it was last seen.</summary>
        public MapPoint At { get; }

        /// <summary>Whether it vanished in plain sight, rather than slipped away.</summary>
        public bool Vanished { get; }
    }

    /// <summary>An advance is longer than the catch-up limit, so its first samples are not taken.</summary>
    public sealed class ObservationSkipped : GameEvent
    {
        internal ObservationSkipped(Json json) : base(json)
        {
            ResumesMs = json["resumes_ms"].AsInt64();
        }

        /// <summary>The first sample that is taken again.</summary>
        public long ResumesMs { get; }
    }

    /// <summary>Scouts have been sent to watch.</summary>
    public sealed class ReconStarted : GameEvent
    {
        internal ReconStarted(Json json) : base(json)
        {
            March = json["march"].AsString();
            Target = json["target"].AsString();
            Level = json["level"].AsInt32();
        }

        /// <summary>The scouts' march.</summary>
        public string March { get; }

        /// <summary>The id of the site or the army.</summary>
        public string Target { get; }

        /// <summary>2 or 3.</summary>
        public int Level { get; }
    }

    /// <summary>A watch has ended with a report.</summary>
    public sealed class ReconCompleted : GameEvent
    {
        internal ReconCompleted(Json json) : base(json)
        {
            March = json["march"].AsString();
            Target = json["target"].AsString();
            Level = json["level"].AsInt32();
            Report = json["report"].AsString();
        }

        /// <summary>The scouts' march.</summary>
        public string March { get; }

        /// <summary>The id of the site or the army.</summary>
        public string Target { get; }

        /// <summary>2 or 3.</summary>
        public int Level { get; }

        /// <summary>The report's id.</summary>
        public string Report { get; }
    }

    /// <summary>Scouts were recalled, or their target is gone.</summary>
    public sealed class ReconFailed : GameEvent
    {
        internal ReconFailed(Json json) : base(json)
        {
            March = json["march"].AsString();
            Target = json["target"].AsString();
        }

        /// <summary>The scouts' march.</summary>
        public string March { get; }

        /// <summary>The id of the site or the army.</summary>
        public string Target { get; }
    }
}
