// Two tool forms with one fault each: `gift` never reaches the state, and `subscribe` never answers.
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Order() {
  const [item, setItem] = useState("");
  const [gift, setGift] = useState(false);
  const [urgent, setUrgent] = useState(false);
  const onSubmit = (event) => {
    event.preventDefault();
    if (event.nativeEvent.agentInvoked) event.nativeEvent.respondWith(Promise.resolve({ item, gift, urgent }));
  };
  const onUrgent = (event) => setUrgent(event.target.checked);
  return (
    <form toolname="order" tooldescription="Orders an item" onSubmit={onSubmit}>
      <label>
        Item <input name="item" value={item} onChange={(event) => setItem(event.target.value)} />
      </label>
      <label>
        Gift <input type="checkbox" name="gift" checked={gift} onChange={(event) => setGift(event.target.checked)} />
      </label>
      <label>
        Urgent <input type="checkbox" name="urgent" checked={urgent} onChange={onUrgent} onInput={onUrgent} />
      </label>
      <button>Order</button>
    </form>
  );
}

function Subscribe() {
  return (
    <form toolname="subscribe" tooldescription="Subscribes to the newsletter" action={async () => {}}>
      <label>
        Address <input type="email" name="address" required />
      </label>
      <button>Subscribe</button>
    </form>
  );
}

createRoot(document.getElementById("app")).render(
  <>
    <Order />
    <Subscribe />
  </>,
);
