using System;

namespace Warfog
{
    /// <summary>
    /// A command or a query whose reply is a <typeparamref name="T"/>. <see cref="Requests"/> makes them, and
    /// both a <see cref="WarfogGame"/> and a <see cref="WarfogClient"/> take them.
    /// </summary>
    public sealed class Request<T>
    {
        private readonly Func<Json, T> read;

        internal Request(bool isCommand, string name, Json arguments, Func<Json, T> read)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            IsCommand = isCommand;
            Body = (arguments ?? Json.Object()).With(isCommand ? "do" : "get", name);
            this.read = read;
        }

        private Request(Request<T> other, Json body)
        {
            IsCommand = other.IsCommand;
            Body = body;
            read = other.read;
        }

        internal bool IsCommand { get; }

        internal Json Body { get; }

        /// <summary>The same request with one more argument, such as a march's "hero".</summary>
        public Request<T> With(string argument, Json value) => new Request<T>(this, Body.With(argument, value));

        /// <summary>The request as the protocol writes it, without a sender.</summary>
        public override string ToString() => Body.ToString();

        internal T Read(Json value) => read(value);
    }
}
