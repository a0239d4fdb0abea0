using System.Collections.Generic;

namespace Warfog
{
    /// <summary>A window that holds the true number.</summary>
    public sealed class Estimate
    {
        internal Estimate(Json json)
        {
            Min = json["min"].AsInt64();
            Max = json["max"].AsInt64();
        }

        /// <summary>The least that it can be.</summary>
        public long Min { get; }

        /// <summary>The most.</summary>
        public long Max { get; }

        /// <summary>Whether a number lies inside.</summary>
        public bool Contains(long number) => Min <= number && number <= Max;
    }

    /// <summary>A foreign army in sight, or the marker where it was last seen.</summary>
    public sealed class Contact
    {
        internal Contact(Json json)
        {
            Army = json["army"].AsString();
            EventId = json["event_id"].AsString();
            At = new MapPoint(json["at"]);
            To = new MapPoint(json["to"]);
            Size = new Estimate(json);
            Identified = json["identified"].AsBoolean();
            Owner = json["owner"].AsString();
            Visible = json["visible"].AsBoolean();
            SeenMs = json["seen_ms"].AsInt64();
        }

        /// <summary>The army's id.</summary>
        public string Army { get; }

        /// <summary>The observation, which its events share.</summary>
        public string EventId { get; }

        /// <summary>Where it was seen.</summary>
        public MapPoint At { get; }

        /// <summary>Where it was heading.</summary>
        public MapPoint To { get; }

        /// <summary>A window that holds its head count.</summary>
        public Estimate Size { get; }

        /// <summary>Whether its owner is known.</summary>
        public bool Identified { get; }

        /// <summary>Its owner, or null until it is identified.</summary>
        public string Owner { get; }

        /// <summary>Whether it was in sight at the last sample.</summary>
        public bool Visible { get; }

        /// <summary>The last sample that saw it.</summary>
        public long SeenMs { get; }
    }

    /// <summary>A garrison or an army, counted exactly.</summary>
    public sealed class Garrison
    {
        internal Garrison(Json json)
        {
            Soldiers = json["soldiers"].AsInt64();
            Troops = json["troops"].Counts();
            Hero = json["hero"].AsBoolean();
            Walls = json["walls"].AsInt32();
        }

        /// <summary>The head count.</summary>
        public long Soldiers { get; }

        /// <summary>Soldiers by type.</summary>
        public IReadOnlyDictionary<string, long> Troops { get; }

        /// <summary>Whether a hero is there.</summary>
        public bool Hero { get; }

        /// <summary>The walls, 0 to 3.</summary>
        public int Walls { get; }
    }

    /// <summary>What scouts saw when their watch ended. It never changes.</summary>
    public sealed class Report
    {
        internal Report(Json json)
        {
            Id = json["id"].AsString();
            Target = json["target"].AsString();
            Level = json["level"].AsInt32();
            TimeMs = json["time_ms"].AsInt64();
            Garrison = new Garrison(json["garrison"]);
            DefencePercent = json["defence_percent"].MaybeInt64();
            Resources = json["resources"].ByName(item => new Estimate(item));
        }

        /// <summary>"recon_" and the march's id.</summary>
        public string Id { get; }

        /// <summary>The id of the site or the army.</summary>
        public string Target { get; }

        /// <summary>2 or 3.</summary>
        public int Level { get; }

        /// <summary>When the watch ended.</summary>
        public long TimeMs { get; }

        /// <summary>The soldiers, the hero and the walls.</summary>
        public Garrison Garrison { get; }

        /// <summary>At level 3, what walls and hero add to the defence.</summary>
        public long? DefencePercent { get; }

        /// <summary>At level 3, an estimate of each resource; otherwise null.</summary>
        public IReadOnlyDictionary<string, Estimate> Resources { get; }
    }

    /// <summary>A site as one player knows it. What the player does not know is null.</summary>
    public sealed class KnownSite
    {
        internal KnownSite(Json json)
        {
            Id = json["id"].AsString();
            Kind = (SiteKind)json["kind"].IndexIn(Wire.SiteKinds);
            At = new MapPoint(json["at"]);
            Name = json["name"].AsString();
            Owner = json["owner"].AsString();
            Source = (Knowledge)json["source"].IndexIn(Wire.Knowledges);
            AgeMs = json["age_ms"].MaybeInt64();
            SeenMs = json["seen_ms"].MaybeInt64();
            Garrison = json["garrison"]["soldiers"].IsNull ? null : new Garrison(json["garrison"]);
            GarrisonSize = json["garrison"]["min"].IsNull ? null : new Estimate(json["garrison"]);
            Resources = json["resources"].Counts();
            ExpiresMs = json["expires_ms"].MaybeInt64();
            RefillsMs = json["refills_ms"].MaybeInt64();
            Gathering = json["gathering"].AsBoolean();
            Report = json["report"].IsNull ? null : new Report(json["report"]);
        }

        /// <summary>Its id.</summary>
        public string Id { get; }

        /// <summary>What it is.</summary>
        public SiteKind Kind { get; }

        /// <summary>Where it is.</summary>
        public MapPoint At { get; }

        /// <summary>Its display name, if it has one beside the id.</summary>
        public string Name { get; }

        /// <summary>Its owner, if it has one.</summary>
        public string Owner { get; }

        /// <summary>Where the rest comes from.</summary>
        public Knowledge Source { get; }

        /// <summary>How old the report is, when that is the source.</summary>
        public long? AgeMs { get; }

        /// <summary>When a remembered site was last in sight.</summary>
        public long? SeenMs { get; }

        /// <summary>The garrison, if its owner or scouts have counted it.</summary>
        public Garrison Garrison { get; }

        /// <summary>The garrison's size, if it is only judged by sight.</summary>
        public Estimate GarrisonSize { get; }

        /// <summary>An own site's stores, or the stock of a resource point in sight.</summary>
        public IReadOnlyDictionary<string, long> Resources { get; }

        /// <summary>When that resource point expires.</summary>
        public long? ExpiresMs { get; }

        /// <summary>When a camp that the player has beaten refills.</summary>
        public long? RefillsMs { get; }

        /// <summary>Whether the player is gathering there.</summary>
        public bool Gathering { get; }

        /// <summary>The latest report.</summary>
        public Report Report { get; }
    }

    /// <summary>How an attack or a gathering would go, by what the player knows.</summary>
    public sealed class Forecast
    {
        internal Forecast(Json json)
        {
            Source = (Knowledge)json["source"].IndexIn(Wire.Knowledges);
            AgeMs = json["age_ms"].MaybeInt64();
            WinPercent = json["win_percent"].MaybeInt64();
            Loot = json["loot"].Counts();
        }

        /// <summary>What it rests on.</summary>
        public Knowledge Source { get; }

        /// <summary>How old the report is, when that is the source.</summary>
        public long? AgeMs { get; }

        /// <summary>The chance to win; null when it is unknown or there would be no battle.</summary>
        public long? WinPercent { get; }

        /// <summary>What the troops would carry home; null when it is unknown.</summary>
        public IReadOnlyDictionary<string, long> Loot { get; }
    }

    /// <summary>Intelligence's part of a <see cref="GameView"/>.</summary>
    public sealed class IntelligenceView
    {
        internal IntelligenceView(Json json)
        {
            ObservationLevel = json["observation_level"].AsInt32();
            Fog = new FogView(json["fog"]);
            Contacts = json["contacts"].Each(item => new Contact(item));
            Sites = json["sites"].Each(item => new KnownSite(item));
            Reports = json["reports"].Each(item => new Report(item));
        }

        /// <summary>The player's observation level.</summary>
        public int ObservationLevel { get; }

        /// <summary>Its fog.</summary>
        public FogView Fog { get; }

        /// <summary>Its contacts, anywhere on the map.</summary>
        public IReadOnlyList<Contact> Contacts { get; }

        /// <summary>The sites in the area.</summary>
        public IReadOnlyList<KnownSite> Sites { get; }

        /// <summary>Its reports.</summary>
        public IReadOnlyList<Report> Reports { get; }
    }
}
