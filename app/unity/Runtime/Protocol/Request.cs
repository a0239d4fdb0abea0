using System;

namespace Warfog
{
    /// <summary>What each generated request is. A <see cref="WarfogGame"/> and a <see cref="WarfogClient"/> take it as it is.</summary>
    public interface IRequest<T>
    {
        /// <summary>The request with its arguments as they are now.</summary>
        Request<T> ToRequest();
    }

    /// <summary>
    /// A command or a query whose reply is a <typeparamref name="T"/>. <see cref="Requests"/> makes them, and
    /// both a <see cref="WarfogGame"/> and a <see cref="WarfogClient"/> take them.
    /// </summary>
    public sealed class Request<T> : IRequest<T>
    {
        private readonly Func<Json, T> read;

        internal Request(bool isCommand, string name, Json arguments, Func<Json, T> read)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            IsCommand = isCommand;
            Body = (arguments ?? Json.Object()).With(isCommand ? "do" : "get", name);
            this.read = read;
        }

        private Request(bool isCommand, Json body, Func<Json, T> read)
        {
            IsCommand = isCommand;
            Body = body;
            this.read = read;
        }

        internal bool IsCommand { get; }

        internal Json Body { get; }

        /// <summary>The same request with one more argument, such as a march's "hero".</summary>
        public Request<T> With(string argument, Json value) => new Request<T>(IsCommand, Body.With(argument, value), read);

        /// <summary>The same request, whose reply goes through a function.</summary>
        public Request<TResult> ReadAs<TResult>(Func<T, TResult> convert)
        {
            if (convert == null) throw new ArgumentNullException(nameof(convert));
            return new Request<TResult>(IsCommand, Body, reply => convert(read(reply)));
        }

        /// <summary>The request as the protocol writes it, without a sender.</summary>
        public override string ToString() => Body.ToString();

        Request<T> IRequest<T>.ToRequest() => this;

        internal T Read(Json value) => read(value);
    }
}
