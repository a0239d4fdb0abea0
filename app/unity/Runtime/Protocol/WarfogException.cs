using System;

namespace Warfog
{
    /// <summary>A request, a scenario or a save was refused, or a server could not be reached.</summary>
    public sealed class WarfogException : Exception
    {
        internal WarfogException(string code, string message, Json details = null, Exception cause = null)
            : base(message, cause)
        {
            Code = code;
            Details = details ?? Json.Null;
        }

        /// <summary>What a program should test, such as "not_enough_troops".</summary>
        public string Code { get; }

        /// <summary>The values that are needed to say it in another language.</summary>
        public Json Details { get; }

        /// <summary>
        /// For a command sent to a server, its id. Sending the command again with that id cannot apply it twice.
        /// </summary>
        public string RequestId { get; internal set; }

        internal static WarfogException Read(Json error) =>
            new WarfogException(error["code"].AsString(), error["message"].AsString(), error["details"]);
    }
}
